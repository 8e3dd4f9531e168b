// The device code of the program's source files, and what stands for its names on the host.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "gpusim/machine/threads.hpp"

namespace parlabs::gpusim {

// Of one source file. It is loaded when it is first used.
struct Image {
  const char* bytes;
  const Module* module = nullptr;
  std::size_t text = 0;                         // in that module
  std::map<std::string, char*> kept_by_host{};  // clang's __managed__ variables
};

// A kernel or a variable.
struct Entity {
  Image* image;
  std::string name;
};

struct Images {
  std::deque<Image> all;
  std::map<const void*, Entity> entities;  // by the address of a stand-in
  std::map<void**, Entity> managed;        // by the pointer that the host's code goes through
};

// Each fails if the address stands for no such thing.
Launch launch_of(const void* kernel);
const Region& variable_of(const void* symbol);

// Whether the program was compiled for CUDA 13 or later, whose runtime differs in a few places.
bool is_cuda_13();

}  // namespace parlabs::gpusim
