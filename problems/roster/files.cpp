#include <filesystem>

#include <bezzel/problems/io/text.hpp>
#include <bezzel/problems/roster/reader.hpp>

namespace bezzel::roster {

const std::vector<std::string>& file_names() {
    static const std::vector<std::string> names{"staff",    "shifts", "cover",  "rules",
                                                "requests", "fixed",  "history"};
    return names;
}

Folder list_folder(const std::string& path) {
    Folder folder;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
        const std::string name = io::fold(entry.path().stem().string());
        if (io::extension(entry.path()) != ".csv" || name.starts_with('.')) continue;
        if (!folder.emplace(name, entry.path()).second)
            io::Location{path}.fail("two files are called " + name + ".csv");
    }
    if (error) io::Location{path}.fail(error.message());
    return folder;
}

}  // namespace bezzel::roster
