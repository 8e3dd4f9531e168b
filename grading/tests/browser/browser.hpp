// Opens a page in a real browser, and measures how it is laid out.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>

namespace parlabs::testing {

class Browser : public ::testing::Test {
 protected:
  void SetUp() override;

  // Fails the test if the page is ill laid out on a phone or on a desktop. Returns what
  // inspect.html has found on the phone.
  static nlohmann::json open(const std::string& page);
};

}  // namespace parlabs::testing
