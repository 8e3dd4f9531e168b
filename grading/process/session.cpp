#include "process/session.hpp"

#include <fcntl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <mutex>
#include <set>
#include <thread>

#include "process/fault.hpp"
#include "process/strings.hpp"
#include "process/table.hpp"

namespace parlabs {
namespace {

constexpr rlim_t largest_file = 256 << 20;
constexpr rlim_t stack_size = 8 << 20;  // the usual one, so that `ulimit -s` changes no verdict

std::mutex sessions_mutex;
std::set<pid_t> live_sessions;

Words environment_for(const Command& command, const fs::path& folder) {
  Words environment = command.environment;
  const auto by_default = [&](const std::string& name, const char* value) {
    const auto sets_it = [&](const std::string& entry) { return entry.starts_with(name + '='); };
    if (value != nullptr && std::ranges::none_of(environment, sets_it)) {
      environment.push_back(name + '=' + value);
    }
  };
  by_default("TMPDIR", folder.c_str());
  by_default("LC_ALL", "C");
  for (const char* name : {"PATH", "HOME", "LD_LIBRARY_PATH"}) by_default(name, std::getenv(name));
  return environment;
}

std::vector<char*> pointers_to(const Words& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

void set_limit(decltype(RLIMIT_CORE) resource, rlim_t value) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(value, limit.rlim_max);
  setrlimit(resource, &limit);
}

// Runs between fork and exec, so it allocates nothing. Returns only if it fails.
void become(char* const* words, char* const* environment, const char* folder, const char* log,
            const std::optional<LandlockRules>& rules) {
  setsid();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Fixed addresses make runs repeat, and older sanitizers need them. Containers may refuse.
  personality(ADDR_NO_RANDOMIZE);
  set_limit(RLIMIT_CORE, 0);
  set_limit(RLIMIT_FSIZE, largest_file);
  set_limit(RLIMIT_STACK, stack_size);
  const int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
  const int output = open(log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
  if (input < 0 || output < 0 || chdir(folder) != 0) return;
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  if (!rules || rules->enter()) execvpe(words[0], words, environment);
}

// Leaves the process a zombie, so that its id, which names the session, cannot be reused yet.
Exit wait_without_reaping(pid_t process) {
  siginfo_t info{};
  while (waitid(P_PID, process, &info, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
  return {info.si_code == CLD_EXITED ? Ending::exited : Ending::signalled, info.si_status};
}

// Kills the session's processes, and the orphans that belong to no live session. False once
// only the leader's zombie is left.
bool kill_remains(pid_t leader) {
  const std::lock_guard lock(sessions_mutex);
  bool found = false;
  for (const pid_t id : all_processes()) {
    const pid_t session = getsid(id);
    if (session <= 0 || session == getsid(0) || id == leader) continue;
    if (session != leader) {
      const auto info = live_sessions.contains(session) ? std::nullopt : process_info(id);
      if (!info || info->parent != getpid()) continue;
    }
    kill(id, SIGKILL);
    waitpid(id, nullptr, WNOHANG);
    found = true;
  }
  return found;
}

}  // namespace

Session::Session(const Command& command, const fs::path& folder, const fs::path& log) {
  const Words environment = environment_for(command, folder);
  Words words;
  std::optional<LandlockRules> rules;
  if (const auto& sandbox = command.sandbox) {
    // Inside, a tool that is out of sight would look like one that failed on the student's code.
    if (!is_visible(*sandbox, command.words.front())) {
      throw Fault(command.words.front() +
                  " cannot run in the sandbox: it is not under /usr or /opt");
    }
    if (sandbox->layer == Sandbox::Layer::bubblewrap) words = bubblewrap_words(*sandbox, folder);
    if (sandbox->layer == Sandbox::Layer::landlock) rules.emplace(*sandbox, folder);
  }
  append(words, command.words);
  const std::vector<char*> word_pointers = pointers_to(words);
  const std::vector<char*> environment_pointers = pointers_to(environment);
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // orphans come to us, where kill_remains finds them

  const std::lock_guard lock(sessions_mutex);
  std::array<int, 2> failure{};  // carries errno, or closes when exec succeeds
  if (pipe2(failure.data(), O_CLOEXEC) != 0) throw Fault("too many open files");
  leader_ = fork();
  if (leader_ == 0) {
    become(word_pointers.data(), environment_pointers.data(), folder.c_str(), log.c_str(), rules);
    _exit(write(failure[1], &errno, sizeof(errno)) > 0 ? 127 : 126);
  }
  int error = errno;
  close(failure[1]);
  const bool failed = leader_ < 0 || read(failure[0], &error, sizeof(error)) > 0;
  close(failure[0]);
  if (failed) {
    if (leader_ > 0) waitpid(leader_, nullptr, 0);
    throw Fault("cannot run " + words.front() + ": " + std::strerror(error));
  }
  live_sessions.insert(leader_);
  exit_ = std::async(std::launch::async, wait_without_reaping, leader_);
}

Session::~Session() {
  kill(-leader_, SIGKILL);  // the whole group at once, which no fork can outrun
  if (exit_.valid()) exit_.wait();
  while (kill_remains(leader_)) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  const std::lock_guard lock(sessions_mutex);
  waitpid(leader_, nullptr, 0);
  live_sessions.erase(leader_);
}

bool Session::wait_for(std::chrono::milliseconds duration) const {
  return exit_.wait_for(duration) == std::future_status::ready;
}

}  // namespace parlabs
