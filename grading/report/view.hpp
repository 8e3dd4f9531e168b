// One part of a page that shows what a program did.
#pragma once

#include <string>
#include <variant>

#include "picture/picture.hpp"

namespace parlabs {

struct View {
  struct Markup {
    std::string html;  // all text in it has been through html_text()
    std::string style_sheet{};
  };

  std::string title;
  std::string caption;  // text: how to read it, what stands out, and what was left out
  std::variant<Plot, Timeline, Graph, Markup> content;
};

}  // namespace parlabs
