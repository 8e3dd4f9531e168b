#include "models/cuda_gaps.hpp"

#include <algorithm>

#include "process/patterns.hpp"
#include "process/process.hpp"
#include "process/strings.hpp"
#include "toolchain/symbols.hpp"

namespace parlabs {
namespace {

// What a call, a type or a header belongs to, if no compiler would make the simulator run it.
std::optional<std::string> out_of_scope(const std::string& name) {
  static const std::vector<std::pair<std::string, Words>> features = {
      {"textures and surfaces",
       {"cuda*Texture*", "cuda*Surface*", "cuda*Array*", "cuda*Channel*", "cudaResource*",
        "cudaReadMode*", "texture", "tex[123]D*", "surf[123]D*"}},
      {"graphs", {"cudaGraph", "cudaGraph[A-Z_]*", "cudaStream*Captur*"}},
      {"OpenGL", {"cudaGraphics*", "cudaGL*", "cuda_gl_*"}},
      {"grid-wide barriers", {"cudaLaunchCooperative*"}},
      {"tensor cores", {"mma.h", "nvcuda", "wmma"}},
      {"cuBLAS, cuRAND and the other binary libraries",
       {"cublas*", "curand*Generat*", "cufft*", "cusparse*", "cusolver*", "cudnn*", "nccl*"}}};
  for (const auto& [feature, names] : features) {
    if (matches_any(name, names))
      return joined({"the simulator lacks ", feature, " (", name, ")"}, "");
  }
  return std::nullopt;
}

const std::string do_without = "\nThe code may well be right. To have it checked, do without this.";

std::optional<std::string> missing_runtime_call(const std::string& log) {
  for (const std::string& name : undefined_in(log)) {
    if (contains(name, "(")) continue;  // a C++ function, and so the student's own
    if (const auto feature = out_of_scope(name)) return *feature + do_without;
    if (matches_any(name, {"cuda[A-Z]*", "__cuda*", "cu[A-Z]*"})) {
      return joined({"the simulator lacks ", name, do_without}, "");
    }
  }
  return std::nullopt;
}

const std::string launch_in_a_kernel =
    "the simulator lacks dynamic parallelism, the launch of a kernel from a kernel" + do_without;

std::string only_with_the_toolkit(const std::string& name) {
  return "without the CUDA Toolkit, the simulator lacks " + name +
         "\nCheck its spelling. If that is right, install the toolkit or do without it.";
}

// clang finds a toolkit that lies among the system's headers, and cannot mix it with our own.
std::optional<std::string> toolkit_header_in(const std::string& line) {
  constexpr std::string_view folder = "/include/";
  if (!matches_any(line, {"/usr/*/include/*", "/usr/include/*", "In file included from /usr/*"})) {
    return std::nullopt;
  }
  const std::size_t start = line.find(folder) + folder.size();
  const std::string name = line.substr(start, line.find(':') - start);
  const Words of_the_toolkit = {"mma.h",  "cuda*", "curand*",  "cublas*",
                                "cufft*", "cub/*", "thrust/*", "cooperative_groups/*"};
  return matches_any(name, of_the_toolkit) ? std::optional(name) : std::nullopt;
}

// Whether clang's first error is about a part of CUDA that the simulator's headers leave out.
bool needs_the_toolkit(const std::string& error, const std::string& log) {
  const Words quoted = split(error, '\'');
  if (quoted.size() < 2) return false;
  const std::string& name = quoted[1];
  if (contains(error, "file not found")) {
    return matches_any(name, {"cu*", "thrust/*", "cooperative_groups/*", "*_functions.h"});
  }
  if (matches_any(name, {"__v*[24]"})) return true;  // whatever clang takes them for
  if (contains(error, "did you mean") && quoted.size() > 3 && !name.starts_with(quoted[3])) {
    return false;  // a slip of the keyboard
  }
  if (matches_any(error, {"*undeclared identifier*", "*unknown type name*"})) {
    const Words not_in_this_gpu = {"__shfl*", "__ballot", "__any", "__all", "__reduce_*"};
    return matches_any(name, {"cuda[A-Z]*", "__*", "atomic[A-Z]*", "CUDA*", "rsqrt*", "half*"}) &&
           !matches_any(name, not_in_this_gpu);
  }
  return matches_any(error, {"*named*'cudaDeviceProp'*", "*named*'cooperative_groups*"}) ||
         std::ranges::any_of(split(log, '\n'), [](const std::string& note) {
           return matches_any(note, {"*math*:*__host__ function from*", "*math*:*declared here"});
         });
}

}  // namespace

std::optional<std::string> gap_in_nvcc(const std::string& log) {
  for (const std::string& line : split(log, '\n')) {
    if (!contains(line, " error: ")) continue;
    if (matches_any(line, {"*kernel launch from __device__*", "*calling a __global__ function*"})) {
      return launch_in_a_kernel;
    }
    if (matches_any(line, {"*texture is not a template*", "*\"cudaBindTexture*"})) {
      return *out_of_scope("texture") + do_without;
    }
    break;  // the later errors may follow from this one
  }
  return missing_runtime_call(log);
}

std::optional<std::string> gap_in_clang(const std::string& log) {
  for (const std::string& line : split(log, '\n')) {
    if (const auto header = toolkit_header_in(line); header && contains(log, " error: ")) {
      const auto feature = out_of_scope(*header);
      return feature ? *feature + do_without : only_with_the_toolkit(*header);
    }
    if (!contains(line, " error: ") || line.starts_with("collect2")) continue;
    if (contains(line, "a tile of more than 32"))
      return only_with_the_toolkit("tiles above a warp");
    // An error that no line of the student's leads to lies in clang, or in the system's headers.
    if (contains(line, "error in backend") || !contains(log, ".cu:")) {
      return "this machine's clang cannot compile the file\n" + shortened(line, 200);
    }
    if (matches_any(line, {"*reference to __global__ function*in __*__ function*"}))
      return launch_in_a_kernel;
    const Words quoted = split(line, '\'');
    if (const auto feature = quoted.size() > 1 ? out_of_scope(quoted[1]) : std::nullopt) {
      return *feature + do_without;
    }
    if (!needs_the_toolkit(line, log)) break;
    return only_with_the_toolkit(quoted.at(1));
  }
  return missing_runtime_call(log);
}

}  // namespace parlabs
