#include "gpusim/bench/commands.hpp"

#include <sys/wait.h>

#include <cstdio>
#include <filesystem>
#include <stdexcept>

#include "process/strings.hpp"

namespace parlabs::gpusim {

std::string beside_this_program(const std::string& name) {
  return shell_quoted(std::filesystem::read_symlink("/proc/self/exe").replace_filename(name));
}

Printed run_in_shell(const std::string& command) {
  FILE* output = popen(("exec 2>&1; " + command).c_str(), "r");
  if (output == nullptr) throw std::runtime_error("cannot start a shell");
  std::string text;
  for (int c = 0; (c = std::fgetc(output)) != EOF;) text += static_cast<char>(c);
  const int status = pclose(output);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), text};
}

std::string output_of(const std::string& command) {
  const Printed printed = run_in_shell(command);
  if (printed.status != 0) throw std::runtime_error(shortened(trimmed(printed.text), 2000));
  return printed.text;
}

}  // namespace parlabs::gpusim
