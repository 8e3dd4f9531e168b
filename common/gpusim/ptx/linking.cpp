#include "gpusim/ptx/linking.hpp"

#include <set>

namespace parlabs::gpusim {

void drop_repeated_definitions(std::vector<syntax::Module>& texts) {
  const auto for_each_list = [&](auto act) {
    for (syntax::Module& text : texts) {
      act(text.variables);
      act(text.functions);
    }
  };
  std::set<std::string> defined;
  for_each_list([&](const auto& definitions) {
    for (const auto& one : definitions) {
      if (one.linkage == syntax::Linkage::visible) defined.insert(one.name);
    }
  });
  for_each_list([&](auto& definitions) {
    std::erase_if(definitions, [&](const auto& one) {
      return one.linkage == syntax::Linkage::weak && !defined.insert(one.name).second;
    });
  });
}

}  // namespace parlabs::gpusim
