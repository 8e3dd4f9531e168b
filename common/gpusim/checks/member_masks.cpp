// Holds the mask of a shuffle, a vote or __syncwarp to the lanes that really take part.
// It may name lanes that have exited. Using what a shuffle reads from them is an undefined value.
#include "gpusim/checks/checkers.hpp"

namespace parlabs::gpusim {
namespace {

class MemberMaskChecker : public Observer {
 public:
  explicit MemberMaskChecker(Findings& findings) : findings_(findings) {}

  void met(const Meeting& meeting) override {
    const Mask alive = meeting.steps.front().warp.alive;
    const Row& named = meeting.named;
    for (Mask left = meeting.lanes; left != 0;) {
      const int lane = first_lane(left);
      const Mask mask = named[lane];
      const Mask alike =
          meeting.lanes & lanes_where([&](int other) { return named[other] == mask; });
      if (const Mask unnamed = alike & ~mask) {
        return report(meeting, first_lane(unnamed), "leaves out its own lane");
      }
      if (const Mask absent = mask & alive & ~alike) {
        const int other = first_lane(absent);
        return report(meeting, lane,
                      "names lane " + std::to_string(other) +
                          (has_lane(meeting.lanes, other) ? ", which gives another mask"
                                                          : ", which never joins it"));
      }
      left &= ~alike;
    }
  }

 private:
  void report(const Meeting& meeting, int lane, const std::string& fault) {
    for (const Step& step : meeting.steps) {
      const std::uint16_t line = step.instruction.line;
      if (!has_lane(step.lanes, lane) ||
          !findings_.wants(Kind::invalid_call, Severity::error, line)) {
        continue;
      }
      findings_.add(Kind::invalid_call, Severity::error,
                    "the mask " + hexadecimal(meeting.named[lane]) + " is wrong",
                    "The mask must name exactly the lanes that make the call, and on a GPU they "
                    "wait for each other. It is simplest to let all 32 make it, with 0xffffffff.",
                    {{findings_.thread_name(step.warp.thread(lane)) + " " + fault, line}});
    }
  }

  Findings& findings_;
};

}  // namespace

std::unique_ptr<Observer> check_member_masks(Findings& findings) {
  return std::make_unique<MemberMaskChecker>(findings);
}

}  // namespace parlabs::gpusim
