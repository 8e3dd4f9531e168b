// The output folder of a batch: what lies where, and how it is written.
#pragma once

#include <string>
#include <string_view>

#include "classroom/batch/choose.hpp"
#include "process/files.hpp"

namespace parlabs::batch {

// `file` is a student's Student::file.
struct Folder {
  fs::path top;

  fs::path grades() const { return top / "grades.csv"; }
  fs::path gradebook() const { return top / "gradebook.csv"; }
  fs::path summary() const { return top / "summary.html"; }
  fs::path ledger() const { return top / "batch.json"; }
  fs::path roster() const { return top / "roster.csv"; }
  fs::path backups() const { return top / "backups"; }
  fs::path base() const { return top / "sources" / "base"; }
  fs::path sources(const std::string& file) const { return top / "sources" / "students" / file; }
  fs::path fixes(const std::string& file) const { return top / "fixes" / file; }
  fs::path report(const std::string& file) const { return top / "reports" / (file + ".html"); }
  fs::path result(const std::string& file) const { return top / "results" / (file + ".json"); }
  fs::path work() const { return top / ".work"; }  // nothing here is needed by a later run
};

// Makes the folder, private to the user, and keeps other batches out of it.
class FolderClaim {
 public:
  // Throws Fault if it holds something else, or if a batch is at work in it.
  explicit FolderClaim(const Folder& folder);
  FolderClaim(const FolderClaim&) = delete;
  FolderClaim& operator=(const FolderClaim&) = delete;
  ~FolderClaim();

 private:
  int descriptor_;
};

// What no run could make again is on the disk before it takes the old file's place.
enum class Worth { remade, irreplaceable };

// A kill leaves the old bytes or the new ones. Equal bytes leave the file untouched.
void replace_file(const Folder& folder, const fs::path& file, std::string_view bytes,
                  Worth worth = Worth::remade);

// Leaves exactly these files in `place`, or no such folder if there are none.
void replace_sources(const Folder& folder, const fs::path& place, const Sources& sources);

}  // namespace parlabs::batch
