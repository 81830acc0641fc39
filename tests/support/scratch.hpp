#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <string_view>

namespace bezzel::test {

/// A temporary folder that is removed, with all in it, when the test ends.
class Scratch {
public:
    Scratch() : folder_(std::filesystem::temp_directory_path() / "bezzel-test-XXXXXX") {
        if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("no temporary folder");
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    [[nodiscard]] std::string path(const std::string& name) const { return folder_ + "/" + name; }

    /// Makes the file and returns its path.
    std::string write(const std::string& name, std::string_view text) const {
        std::ofstream(path(name), std::ios::binary) << text;
        return path(name);
    }

    [[nodiscard]] std::string read(const std::string& name) const {
        std::ifstream file(path(name), std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }

private:
    std::string folder_;
};

}  // namespace bezzel::test
