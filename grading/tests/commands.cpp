#include "tests/commands.hpp"

#include <stdexcept>

#include "course/lab.hpp"
#include "toolchain/tools.hpp"

namespace parlabs::testing {

Typed type(const std::string& command, const fs::path& folder) {
  const ScratchFolder scratch;
  const Words environment = {
      "parlabs=" + own_program().string(), "course=" + course_folder().string(),
      "build=" + build_folder().string(), "TMPDIR=" + scratch.path().string(),
      // With these, a scratch copy of the tools finds this build's objects in ccache, whose keys
      // include the locale. CMakePresets.json has the same.
      "CMAKE_CXX_COMPILER_LAUNCHER=env;-u;LC_ALL;LANG=C.UTF-8;ccache",
      "CCACHE_BASEDIR=" + fs::temp_directory_path().string(),
      std::string("PARLABS_WERROR=") + WERROR};
  const Exit exit =
      run_process({{"bash", "-c", command}, environment}, folder, scratch / "log",
                  {.cpu_seconds = 2000, .idle_seconds = 120, .memory_bytes = 16ULL << 30});
  return {exit.ending == Ending::exited ? exit.code : -1, read_file(scratch / "log")};
}

SolvedLab::SolvedLab(const std::string& id) {
  const fs::path lab = find_lab(course_folder(), id);
  folder_ = scratch_ / lab.filename();
  fs::create_directories(folder_ / "starter");
  fs::copy(lab, folder_);  // its files, without its folders
  fs::copy(lab / "solution", folder_ / "solution");
  for (const fs::directory_entry& file : fs::directory_iterator(lab / "solution")) {
    if (fs::exists(lab / "starter" / file.path().filename())) fs::copy(file, folder_ / "starter");
  }
}

void SolvedLab::replace(const fs::path& file, const std::string& old_text,
                        const std::string& new_text) const {
  std::string bytes = read_file(folder_ / file);
  const std::size_t at = bytes.find(old_text);
  if (at == std::string::npos) throw std::logic_error(file.string() + " has no " + old_text);
  write_file(folder_ / file, bytes.replace(at, old_text.size(), new_text));
}

}  // namespace parlabs::testing
