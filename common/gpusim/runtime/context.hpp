// The state behind the CUDA runtime calls of one process, and how they report to the judge.
#pragma once

#include <map>
#include <set>
#include <string>

#include "gpusim/runtime/include/cuda_runtime_api.h"
#include "gpusim/runtime/simulator.hpp"

namespace parlabs::gpusim {

// The device code of one source file. It is loaded when it is first used.
struct Image {
  const char* bytes;
  const Module* module = nullptr;
};

// A kernel or a variable, which the host knows by the address of a stand-in.
struct Entity {
  Image* image;
  std::string name;
};

struct Context {
  Simulator simulator;
  std::map<const void*, Entity> entities;
  std::set<const void*> pinned;
  cudaError_t last_error = cudaSuccess;
  std::uint64_t bytes_to_host = 0;
  std::uint64_t bytes_to_device = 0;
};

Context& context();

// Ends the run, as not graded, if the image cannot be read.
const Module& module_of(Image& image);

// Whether the program was compiled for CUDA 13 or later, whose runtime differs in a few places.
bool is_cuda_13();

// Records an error at the caller's line, and returns `code`, which becomes the last error.
cudaError_t fail(cudaError_t code, Kind kind, const std::string& message);

// Records that the work cannot be graded, and ends the run.
[[noreturn]] void lack(const std::string& what);

}  // namespace parlabs::gpusim
