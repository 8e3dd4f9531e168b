// Runs the programs that lie beside this one, and NVIDIA's tools.
#pragma once

#include <string>

namespace parlabs::gpusim {

struct Printed {
  int status;
  std::string text;  // on both outputs
};

// The path of a program in this one's folder, quoted for the shell.
std::string beside_this_program(const std::string& name);

Printed run_in_shell(const std::string& command);

// Throws, with what the command printed, unless it succeeds.
std::string output_of(const std::string& command);

}  // namespace parlabs::gpusim
