// Counts rounds of messages, where a rank sends one message and receives one in each round.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

namespace parlabs::mpiwatch {

class Rounds {
 public:
  // The round in which a message leaves: after this rank's last one, and after all it has received.
  int send() { return sent_ = std::max(sent_, received_) + 1; }

  // A message takes the first free round from the one in which it left. The rounds that end up
  // taken are the same in whatever order the rank waits for its messages.
  void receive(int round) {
    std::vector<int> passed;
    for (auto taken = later_.find(round); taken != later_.end(); taken = later_.find(round)) {
      passed.push_back(round);
      round = taken->second;
    }
    later_[round] = round + 1;
    for (const int taken : passed) later_[taken] = round + 1;
    received_ = std::max(received_, round);
  }

  // The length of the longest chain of messages that ends at this rank.
  int longest_chain() const { return received_; }

 private:
  int sent_ = 0;
  int received_ = 0;
  std::map<int, int> later_;  // for each round that is taken, the next one worth trying
};

}  // namespace parlabs::mpiwatch
