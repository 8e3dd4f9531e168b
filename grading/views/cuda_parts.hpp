// What the files that draw a CUDA run's views share.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "gpusim/profile/layout.hpp"
#include "views/cuda_views.hpp"

namespace parlabs::cuda {

namespace profile = gpusim::profile;

// The student's files that a profile names.
class Listing {
 public:
  Listing(const std::vector<std::string>& paths, const OwnFiles& own_files);

  bool has(profile::Place place) const;
  // These take a place that it has. The code keeps its indentation.
  const std::string& file(profile::Place place) const { return files_.at(place.file).name; }
  std::string code(profile::Place place) const;
  // "sum.cu:15", or "a library's code".
  std::string name(profile::Place place) const;

 private:
  struct File {
    std::string name;
    std::vector<std::string> lines;
  };
  std::map<std::uint32_t, File> files_;
};

// "512", "8,192" or "4.19 M".
std::string amount(double value);

View lines_view(const profile::Profile& run, const Listing& listing);
View steps_view(const profile::Course& course, const Listing& listing);
View banks_view(const profile::Access& access, const Listing& listing);
View sectors_view(const profile::Access& access, const Listing& listing);

}  // namespace parlabs::cuda
