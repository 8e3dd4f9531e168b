#include "gpusim/checks/releases.hpp"

#include <algorithm>

namespace parlabs::gpusim {

bool Releases::Node::answers(const Question& question) const {
  const Covered& covered = fenced[static_cast<int>(question.scope)];
  return time < question.block_end &&
         (question.time < covered.block || (warp == question.warp && question.time < covered.warp));
}

// Looks only one step deep, which is enough to keep a loop that polls from adding nodes.
bool Releases::includes(Set set, Set part) const {
  return part == none || part == set || part == nodes_[set].older || part == nodes_[set].newer;
}

Releases::Set Releases::join(Set known, Set news, Time now) {
  if (includes(known, news)) return known;
  if (includes(news, known)) return news;
  nodes_.push_back({known, news, now});
  return nodes_.size() - 1;
}

Releases::Set Releases::add(Set flag, Set known, int warp, const Fenced& fenced, Time now) {
  const Node& last = nodes_[flag];
  if (last.warp == warp && last.fenced == fenced && includes(flag, known)) return flag;
  nodes_.push_back({flag, known, now, warp, fenced});
  return nodes_.size() - 1;
}

bool Releases::covers(Set set, const Question& question) {
  if (set == none) return false;
  if (set != searched_) {
    searched_ = set;
    ++search_;
    open_ = {set};
    too_old_.clear();
  } else {
    auto node = std::ranges::upper_bound(nodes_, question.time, {}, &Node::time);
    for (; node != nodes_.end() && node->time < question.block_end; ++node) {
      if (node->search == search_ && node->answers(question)) return true;
    }
    if (question.time < searched_back_to_) {
      open_.insert(open_.end(), too_old_.begin(), too_old_.end());
      too_old_.clear();
    }
  }
  if (too_old_.empty()) searched_back_to_ = 0;

  // The newest first: what a thread reads was mostly published by the flag that it read last.
  while (!open_.empty()) {
    const Set next = open_.back();
    open_.pop_back();
    Node& node = nodes_[next];
    if (next == none || node.search == search_) continue;
    if (node.time <= question.time) {
      too_old_.push_back(next);
      searched_back_to_ = std::max(searched_back_to_, node.time);
      continue;
    }
    node.search = search_;
    open_.push_back(node.older);
    open_.push_back(node.newer);
    if (node.answers(question)) return true;
  }
  return false;
}

}  // namespace parlabs::gpusim
