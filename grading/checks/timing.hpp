// The `time` check of one part, on whichever clock applies: a model's, the CPU's, the wall's or a
// real GPU's.
#pragma once

#include "checks/on_gpu.hpp"
#include "checks/part.hpp"
#include "checks/stages.hpp"

namespace parlabs {

class Timing {
 public:
  Timing(const PartJob& job, const Model& model, Spec& spec, Item& time)
      : job_(job), model_(model), spec_(spec), time_(time) {}

  // `built` is the program of the model's clock.
  void check_time(const Build& built);

  bool has_gpu() const;

  // Only the wall clock lets a GPU change a verdict, and only one that the counts have left a pass.
  void check_on_gpu(Item& output);

  // Says where the figures come from.
  std::string clock_note() const;

 private:
  bool has_launcher() const;
  bool uses_launcher() const;
  std::string why_no_real_speedup() const;
  bool is_on_the_wall_clock() const;
  std::string why_no_gpu() const;
  void check_cpu_time(const Build& built);
  void check_wall_time(Run modelled);
  GpuTrial run_on_gpu(int runs);

  const PartJob& job_;
  const Model& model_;
  Spec& spec_;
  Item& time_;
  const Part& part_ = job_.submission.part;
  const Stages stages_{job_.submission, model_};
};

}  // namespace parlabs
