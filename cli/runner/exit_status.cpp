#include <cstdio>
#include <new>
#include <system_error>

#include <fmt/core.h>

#include <bezzel/cli/runner/exit_status.hpp>
#include <bezzel/csp/error.hpp>

namespace bezzel::cli {

int exit_status_of(std::string_view program, const std::function<int()>& job) {
    const auto complain = [&](std::string_view message, int status) {
        std::fflush(stdout);
        std::fputs(fmt::format("{}: {}\n", program, message).c_str(), stderr);
        return status;
    };
    try {
        return job();
    } catch (const Error& error) {
        return complain(error.what(), exit_bad_input);
    } catch (const std::bad_alloc&) {
        return complain("out of memory; allow the run more, or try fewer --threads", exit_failed);
    } catch (const std::system_error& error) {
        // The reader, `head` for one, has all that it wants.
        if (error.code() == std::errc::broken_pipe) return exit_answered;
        // All that std::thread says when the system has no room for another.
        if (error.code() == std::errc::resource_unavailable_try_again) {
            return complain(fmt::format("{}; try fewer --threads", error.what()), exit_failed);
        }
        return complain(error.what(), exit_failed);
    } catch (const std::exception& error) {
        return complain(fmt::format("internal error: {}", error.what()), exit_failed);
    }
}

}  // namespace bezzel::cli
