// Says why a launch ended early.
#include "gpusim/checks/checkers.hpp"

namespace parlabs::gpusim {
namespace {

class StopChecker : public Observer {
 public:
  explicit StopChecker(Findings& findings) : findings_(findings) {}

  void stopped(const Stop& stop) override {
    const auto report = [&](Kind kind, const std::string& what, const std::string& advice) {
      findings_.add(kind, Severity::error, what, advice,
                    {{findings_.thread_name(stop.thread) + " is here", stop.line}});
    };
    switch (stop.reason) {
      case Stop::Reason::endless:
        return report(Kind::timeout, "a loop does not end",
                      "Does its condition ever become false? A block must also not wait for a "
                      "later one, or do millions of steps alone.");
      case Stop::Reason::assertion:
        return report(Kind::crash, "assert(" + stop.text + ") failed",
                      "A failed assertion ends the whole kernel.");
      case Stop::Reason::trap:
        if (const std::size_t end = stop.text.find('\n'); end != std::string::npos) {
          return report(Kind::crash, stop.text.substr(0, end), stop.text.substr(end + 1));
        }
        return report(
            Kind::crash, "a thread trapped",
            "Compilers put a trap where they see undefined behaviour coming. Look for a pointer "
            "that is null or was never set, or a function that lacks its return.");
      case Stop::Reason::stack_overflow:
        return report(Kind::crash, "a thread's call stack is full",
                      "Look for endless recursion, or a large local array in a device function.");
      case Stop::Reason::unsupported:
        return report(
            Kind::unsupported, "the simulator lacks " + stop.text,
            "The code may well be right. To have it graded, write this line another way.");
    }
  }

 private:
  Findings& findings_;
};

}  // namespace

std::unique_ptr<Observer> check_stops(Findings& findings) {
  return std::make_unique<StopChecker>(findings);
}

}  // namespace parlabs::gpusim
