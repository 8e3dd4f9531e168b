#include "classroom/release/manifest.hpp"

#include <nlohmann/json.hpp>

#include "process/fault.hpp"
#include "process/strings.hpp"
#include "report/text.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

constexpr const char* starters_folder = ".parlabs/starters";

std::string manifest_text(const Manifest& manifest) {
  const nlohmann::ordered_json json = {{"format", 1},
                                       {"version", manifest.version},
                                       {"released", manifest.released},
                                       {"files", manifest.hashes}};
  return json.dump(2) + '\n';
}

}  // namespace

Release release_of(Tree files) {
  Manifest manifest;
  for (const auto& [path, bytes] : files) manifest.hashes[path] = hash_of(bytes);
  manifest.version = joined(tool_words("version"), "") + "+" +
                     hash_of(nlohmann::json(manifest.hashes).dump()).substr(0, 8);
  manifest.released = utc_now();
  return {manifest, std::move(files)};
}

Release read_release(const fs::path& folder) {
  const auto manifest = read_manifest(folder);
  if (!manifest) {
    throw Fault(folder.string() + " is not a release: it has no " + manifest_file +
                ". Unpack the whole release, hidden files too, and name its folder.");
  }
  Release release{*manifest, {}};
  for (const auto& [path, hash] : manifest->hashes) {
    const fs::path file = folder / pristine_path(path).value_or(path);
    if (hash_of(release.files[path] = read_whole(file)) != hash) {
      throw Fault(file.string() + " is not as it was released. Fetch the release again.");
    }
  }
  return release;
}

std::optional<Manifest> read_manifest(const fs::path& folder) {
  const fs::path file = folder / manifest_file;
  if (!fs::exists(file)) return std::nullopt;
  try {
    const auto json = nlohmann::json::parse(read_whole(file));
    if (json.at("format") != 1) throw Fault(file.string() + ": this parlabs reads format 1 only");
    Manifest manifest{json.at("version"), json.at("released"), json.at("files")};
    for (const auto& [path, hash] : manifest.hashes) {
      if (!stays_inside(path)) throw Fault(file.string() + " names a file outside: " + path);
    }
    return manifest;
  } catch (const nlohmann::json::exception& error) {
    throw Fault(file.string() + " is damaged: " + error.what());
  }
}

void write_manifest(const fs::path& folder, const Manifest& manifest) {
  put_tree(folder, {{manifest_file, manifest_text(manifest)}});
}

Tree tree_of(const Release& release) {
  Tree tree = release.files;
  for (const auto& [path, bytes] : release.files) {
    if (const auto pristine = pristine_path(path)) tree[*pristine] = bytes;
  }
  tree[manifest_file] = manifest_text(release.manifest);
  return tree;
}

std::string lab_of(const std::string& path) {
  return path.starts_with("labs/") ? path.substr(0, path.find('/', 5)) : "";
}

std::optional<std::string> pristine_path(const std::string& path) {
  const Words pieces = split(path, '/');
  if (pieces.size() != 4 || pieces[0] != "labs" || pieces[2] != "starter") return std::nullopt;
  return joined({starters_folder, pieces[1], pieces[3]}, "/");
}

fs::path pristine_folder(const fs::path& lab) {
  return lab.parent_path().parent_path() / starters_folder / lab.filename();
}

}  // namespace parlabs
