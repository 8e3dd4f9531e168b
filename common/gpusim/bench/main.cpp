// gpu_bench [STEP...], which `parlabs bench gpu` builds and runs. See docs/gpu.md.
#include <algorithm>
#include <functional>
#include <iostream>

#include "gpusim/bench/commands.hpp"
#include "gpusim/bench/comparisons.hpp"
#include "process/strings.hpp"

namespace parlabs::gpusim {
namespace {

constexpr int fell_short = 1;
constexpr int could_not_run = 2;

struct Step {
  std::string name;
  std::string title;
  std::function<bool()> holds;
};

// For a program with those two statuses.
std::function<bool()> program(const std::string& name, const std::string& arguments = "") {
  return [=] {
    const Printed printed = run_in_shell(beside_this_program(name) + " " + arguments);
    if (printed.status > fell_short) throw std::runtime_error(trimmed(printed.text));
    std::cout << printed.text;
    return printed.status == 0;
  };
}

const std::vector<Step> steps = {
    {"outputs", "the simulator's results beside the GPU's", compare_outputs},
    {"counters", "the simulator's counters beside Nsight Compute's", compare_counters},
    {"times", "the solutions beside CUB, cuBLAS and a device copy", program("gpu_times")},
    // clang's PTX calls math functions that only the simulator has.
    {"instructions", "the simulator's tests of instructions and programs, on the GPU",
     program("gpu_tests", "--gtest_brief=1 --gtest_filter='-*/clang'")},
    {"errors", "the error codes of runtime calls", program("gpu_error_codes")},
    {"findings", "the simulator's verdicts beside compute-sanitizer's", compare_findings}};

std::vector<Step> steps_named(const std::vector<std::string>& names) {
  std::vector<Step> chosen;
  for (const std::string& name : names) {
    const auto step = std::ranges::find(steps, name, &Step::name);
    if (step == steps.end()) {
      std::string message = "there is no step named " + name + ". The steps are:";
      for (const Step& known : steps) message += " " + known.name;
      throw std::invalid_argument(message);
    }
    chosen.push_back(*step);
  }
  return chosen.empty() ? steps : chosen;
}

// A missing tool costs only its own step.
int status_of(const Step& step) {
  std::cout << "== " << step.name << ": " << step.title << std::endl;
  try {
    const bool holds = step.holds();
    std::cout << step.name << (holds ? ": met\n\n" : ": MISSED\n\n");
    return holds ? 0 : fell_short;
  } catch (const std::exception& fault) {
    std::cout << fault.what() << '\n' << step.name << ": NOT RUN\n\n";
    return could_not_run;
  }
}

int bench(const std::vector<std::string>& names) {
  const std::vector<Step> chosen = steps_named(names);
  const Printed probe = run_in_shell(beside_this_program("gpu_launches") + " probe");
  if (probe.status != 0) throw std::runtime_error("no usable GPU: " + trimmed(probe.text));
  int status = 0;
  for (const Step& step : chosen) status = std::max(status, status_of(step));
  return status;
}

}  // namespace
}  // namespace parlabs::gpusim

int main(int argc, char** argv) try {
  return parlabs::gpusim::bench({argv + 1, argv + argc});
} catch (const std::exception& fault) {
  std::cerr << "gpu_bench: " << fault.what() << '\n';
  return parlabs::gpusim::could_not_run;
}
