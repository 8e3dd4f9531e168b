// Grading beside a GPU, for which stand_in_gpu.cpp stands in, and the labs' native programs.
#include "models/gpu.hpp"

#include <cstdlib>

#include "checks/build.hpp"
#include "checks/grader_module.hpp"
#include "checks/on_gpu.hpp"
#include "checks/trust.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "tests/harness.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/tools.hpp"

namespace parlabs::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

using Ints = std::vector<int>;

class BesideAGpu : public ::testing::Test {
 protected:
  void TearDown() override {
    for (const char* name : {"PARLABS_GPU", "PARLABS_CUDART", "CUDA_VISIBLE_DEVICES"}) {
      unsetenv(name);
    }
  }

  static void pretend_to_have_a_driver() { setenv("PARLABS_GPU", "/dev/null", 1); }

  static void plug_in(const char* device) {
    Words words = {STAND_IN, library_folder() / "libparlabs_cuda_runtime.a",
                   library_folder() / "libparlabs_gpusim.a"};
    std::string contents;
    for (const std::string& archive : words) contents += hash_of(read_file(archive));
    words.push_back("-DARCHIVES=" + contents);  // the cache knows them only by their names
    for (const char* call :
         {"MemGetInfo", "Memcpy", "MemcpyAsync", "EventSynchronize", "EventElapsedTime"}) {
      words.push_back(text("-Wl,--wrap=cuda", call));
    }
    pretend_to_have_a_driver();
    setenv("PARLABS_CUDART", joined(words, ";").c_str(), 1);
    setenv("CUDA_VISIBLE_DEVICES", device, 1);
  }

  static Case doubling(Random& random, int n) {
    const Ints x = random.integers(n, 1, 999);
    Ints doubled = x;
    for (int& value : doubled) value *= 2;
    return {.label = text("n = ", n),
            .function = "probe",
            .arguments = {x, output<int>(n), n},
            .expect = [=](const Outcome& got) { expect_equal("y", got.result<Ints>(), doubled); }};
  }

  // The file doubles each half of the array by another kind of launch, and stops at element 4,096.
  Snippet snippet(Clock clock) {
    const auto specify = [this](Spec& spec) {
      for (const int n : {0, 5, 100}) spec.check(doubling(spec.random, n));
      spec.measure("launches", spec.time(doubling(spec.random, 64)).total("launches"));
      spec.time_on_gpu([this](Random& random) {
        Case large = doubling(random, large_size);
        large_inputs.insert(large.arguments[0].bytes);
        return large;
      });
    };
    return {.model = "cuda",
            .source = R"(__global__ void twice(const int* x, int* y, int first, int end) {
                           const int i = first + blockIdx.x * blockDim.x + threadIdx.x;
                           if (i < end) y[i] = 2 * x[i];
                         }
                         void probe(const int* x, int* y, int n) {
                           twice<<<16, 128>>>(x, y, 0, n / 2);
                           const cudaLaunchConfig_t shape{16, 128};
                           cudaLaunchKernelEx(&shape, twice, x, y, n / 2, n);
                         })",
            .declaration = "#include \"gpusim/driver.hpp\"\nvoid probe(const int*, int*, int);",
            .specify = specify,
            .budgets = budgets,
            .clock = clock};
  }

  PartReport grade(Clock clock) { return grade_snippet(snippet(clock)); }

  std::vector<Budget> budgets = {{"launches", "launches", 2, false, "", ""},
                                 {gpu_budget, "copies", 10, false, "", "Use more threads."}};
  int large_size = 4096;
  std::set<std::string> large_inputs;
};

const Item& item_of(const PartReport& report, Check check) {
  return report.items.at(check);
}

TEST_F(BesideAGpu, WithoutOneNothingIsMadeOrSaid) {
  setenv("PARLABS_GPU", "/no/such/device", 1);
  const PartReport report = grade(Clock::simulated);
  EXPECT_TRUE(passes(report));
  EXPECT_THAT(large_inputs, IsEmpty());
  EXPECT_EQ(item_of(report, Check::output).note, "");
}

TEST_F(BesideAGpu, WithoutOneTheWallClockCountsAndSaysSo) {
  plug_in("");
  PartReport report = grade(Clock::wall);
  EXPECT_TRUE(passes(report));
  EXPECT_EQ(item_of(report, Check::time).figures.size(), 1);
  EXPECT_THAT(report.clock_note, AllOf(HasSubstr("simulated GPU"), HasSubstr("no real time"),
                                       HasSubstr("CUDA_VISIBLE_DEVICES hides")));
  setenv("PARLABS_GPU", "", 1);
  EXPECT_THAT(grade(Clock::wall).clock_note, HasSubstr("no NVIDIA GPU was found"));
  EXPECT_THAT(large_inputs, IsEmpty());
}

TEST_F(BesideAGpu, ItsResultAndTimeAreANoteOnTheVirtualClock) {
  plug_in("slow");
  const PartReport report = grade(Clock::simulated);
  EXPECT_TRUE(passes(report));
  EXPECT_THAT(item_of(report, Check::output).note,
              HasSubstr("too; for n = 4096 the kernels took 80000 µs, 80 times as long"));
  EXPECT_EQ(item_of(report, Check::time).figures.size(), 1);
  EXPECT_EQ(large_inputs.size(), 1);
}

TEST_F(BesideAGpu, NoDefectChangesAScoreOnTheVirtualClock) {
  for (const auto& [device, words] :
       std::map<const char*, const char*>{{"taken", "GPU gave no result"},
                                          {"full", "less than 1 GB"},
                                          {"dying", "GPU gave no result"},
                                          {"wrong", "hint: on this machine's GPU, element 0 of y"},
                                          {"faulting", "snippet.cu:1"}}) {
    plug_in(device);
    const PartReport report = grade(Clock::simulated);
    EXPECT_TRUE(passes(report)) << device;
    EXPECT_THAT(feedback(report), HasSubstr(words)) << device;
  }
}

TEST_F(BesideAGpu, TheWallClockGradesTheKernelsOverACopyOnFreshInputs) {
  plug_in("sound");
  const PartReport report = grade(Clock::wall);
  EXPECT_TRUE(passes(report));
  const std::vector<Figure>& figures = item_of(report, Check::time).figures;
  ASSERT_EQ(figures.size(), 2);
  EXPECT_DOUBLE_EQ(figures[1].value, 4);
  EXPECT_EQ(large_inputs.size(), graded_gpu_runs);
  EXPECT_THAT(report.clock_note, HasSubstr("real"));

  plug_in("slow");
  EXPECT_TRUE(finds(grade(Clock::wall), Check::time, Kind::too_slow, 0, "copies: 80, but"));
}

TEST_F(BesideAGpu, OnTheWallClockEveryTimedRunIsChecked) {
  plug_in("sound");
  large_size = 5000;
  const PartReport report = grade(Clock::wall);
  EXPECT_TRUE(finds(report, Check::time, Kind::wrong_output, 0, "n = 5000"));
  EXPECT_THAT(feedback(report), HasSubstr("never written"));
  EXPECT_EQ(item_of(report, Check::output).status, Status::passed);

  plug_in("faulting");
  EXPECT_TRUE(finds(grade(Clock::wall), Check::time, Kind::crash, 1));
}

TEST_F(BesideAGpu, OnTheWallClockAMachinesFaultIsNotGraded) {
  for (const char* device : {"taken", "full", "dying", "slow,shared"}) {
    plug_in(device);
    const PartReport report = grade(Clock::wall);
    EXPECT_EQ(item_of(report, Check::time).status, Status::error) << device << feedback(report);
    EXPECT_THAT(item_of(report, Check::time).note, HasSubstr("--clock virtual"));
    EXPECT_EQ(item_of(report, Check::output).status, Status::passed);
  }
  plug_in("shared");
  EXPECT_TRUE(passes(grade(Clock::wall)));
}

TEST_F(BesideAGpu, TheCountedBudgetsHoldOnTheWallClockToo) {
  budgets[0].bound = 1;
  for (const char* device : {"sound", "taken"}) {
    plug_in(device);
    EXPECT_EQ(item_of(grade(Clock::wall), Check::time).status, Status::failed) << device;
  }
}

TEST_F(BesideAGpu, APartWithoutThatBudgetIsOnlyCounted) {
  budgets.pop_back();
  plug_in("wrong");
  EXPECT_TRUE(passes(grade(Clock::wall)));
}

TEST_F(BesideAGpu, ThatBudgetAloneIsAFaultOfTheLab) {
  budgets.erase(budgets.begin());
  setenv("PARLABS_GPU", "", 1);
  EXPECT_EQ(item_of(grade(Clock::simulated), Check::time).status, Status::error);
}

TEST_F(BesideAGpu, CodeThatFailsOnTheSimulatorStaysOffIt) {
  plug_in("sound");
  Snippet unsafe = snippet(Clock::wall);
  unsafe.source.replace(unsafe.source.find("i < end"), 7, "i <= end");
  EXPECT_TRUE(finds(grade_snippet(unsafe), Check::safety, Kind::out_of_bounds));
  EXPECT_THAT(large_inputs, IsEmpty());
}

std::vector<fs::path> cuda_labs() {
  std::vector<fs::path> folders = lab_folders(course_folder());
  std::erase_if(folders, [](const fs::path& folder) {
    const Lab lab = load_lab(folder);
    return std::ranges::count(lab.parts, "cuda", &Part::model) == 0;
  });
  return folders;
}

TEST_F(BesideAGpu, SomeoneElsesCodeStaysOffIt) {
  plug_in("wrong");
  const Lab lab = load_lab(cuda_labs().front());
  const Part& part = *std::ranges::find(lab.parts, "cuda", &Part::model);
  const ScratchFolder work;
  const Source source{part.source, read_file(lab.folder / "solution" / part.source)};
  const PartReport report =
      grade_part({{lab.folder, part, source, sandbox_for(lab.folder, work.path(), {})},
                  [&] { return specify_part(lab, part, 1); },
                  std::nullopt,
                  Clock::wall});
  EXPECT_TRUE(passes(report));
  EXPECT_THAT(item_of(report, Check::output).findings, IsEmpty());
  EXPECT_THAT(report.clock_note, HasSubstr("the sandbox hides the GPU"));
}

class NativeLab : public BesideAGpu, public ::testing::WithParamInterface<fs::path> {};

// No device has this number, so the real runtime starts and then finds none, on any machine.
TEST_P(NativeLab, LinksWithTheRealRuntimeAndHasALargeCaseThatFits) {
  pretend_to_have_a_driver();
  setenv("CUDA_VISIBLE_DEVICES", "999", 1);
  const Lab lab = load_lab(GetParam());
  const Model model = model_named("cuda");
  for (const Part& part : lab.parts) {
    if (part.model != "cuda") continue;
    const Source source{part.source, read_file(lab.folder / "solution" / part.source)};
    const Submission submission{lab.folder, part, source};
    const Build built = build_program(submission, model, model.gpu->recipe);
    ASSERT_TRUE(built.program) << part.name << ": " << built.findings.front().message;

    Spec spec = specify_part(lab, part, 1);
    const auto run = run_cases(spec.checked_cases, model, *model.gpu, *built.program, submission);
    ASSERT_TRUE(run.stop) << part.name;
    EXPECT_EQ(run.stop->kind, Kind::unsupported);
    EXPECT_THAT(run.stop->message, HasSubstr("CUDA"));

    if (!spec.gpu_case) continue;
    for (const Value& argument : spec.gpu_case(spec.random).arguments) {
      EXPECT_LT(argument.bytes.size(), model.gpu->limits.disk_bytes) << part.name;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Course, NativeLab, ::testing::ValuesIn(cuda_labs()),
                         [](const auto& lab) { return lab_id(lab.param); });

}  // namespace
}  // namespace parlabs::testing
