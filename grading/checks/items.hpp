// How findings gather in the item of one check, and decide its status.
#pragma once

#include <functional>

#include "checks/run.hpp"

namespace parlabs {

// Whether the item has the same fault already, perhaps from another input.
bool has(const Item& item, const Finding& finding);

// Unless it has.
void add(Item& item, const Finding& finding);

// What a run leaves to say to the check that it belongs to.
void add_all(Item& item, const Run& run);

// A task that turns a fault that is not the student's into an `error` of the item.
std::function<void()> guard(Item& item, std::function<void()> work);

void settle(Item& item);

// A check earns nothing unless the one that it rests on holds, even if it could not run itself.
void rest_on(const Item& earlier, Item& item, const std::string& note);

}  // namespace parlabs
