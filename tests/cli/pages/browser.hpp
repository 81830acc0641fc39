// Each test writes a page and opens it in headless Chromium. Without Chromium and pdftotext the
// tests are skipped, except where CI is set.

#pragma once

#include <sstream>
#include <vector>

#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {

class PageInBrowser : public ::testing::Test {
protected:
    static constexpr int phone = 390;
    static constexpr int projector = 1920;

    void SetUp() override {
        if (shell("command -v chromium && command -v pdftotext || test -n \"$CI\"").status != 0)
            GTEST_SKIP() << "no chromium or no pdftotext";
    }

    /// Runs a function of the scripts beside this file on the command's page: "passed\n", or what
    /// is wrong. The page lies in a frame, since a window cannot be as narrow as a phone.
    static std::string verdict(const std::string& command, const std::string& check, int width) {
        const Ran ran =
            browse(command, "report(" + check + ")", "width=" + std::to_string(width) + R"(
            echo "<iframe src=page.html width=$width height=1000></iframe>
                  <script>onmessage = ({data}) => (document.title = data)</script>" > frame.html
            browse --dump-dom "file://$PWD/frame.html" | sed -n 's|.*<title>\(.*\)</title>.*|\1|p')");
        return ran.out.empty() ? ran.err : ran.out;
    }

    /// The text of each sheet, when the page is printed on A4 after running the script.
    static std::vector<std::string> sheets(const std::string& command, const std::string& script) {
        std::istringstream text(browse(command, script, R"(
            sed -i 's|<style>|&@page { size: A4 }|; s|size: landscape|size: A4 landscape|' page.html
            browse --no-pdf-header-footer --print-to-pdf=page.pdf "file://$PWD/page.html" >&2
            pdftotext -layout page.pdf -)")
                                    .out);
        std::vector<std::string> all;
        for (std::string sheet; std::getline(text, sheet, '\f');) all.push_back(sheet);
        return all;
    }

private:
    static Ran browse(const std::string& command, const std::string& script,
                      const std::string& use) {
        return shell(command + " --html page.html >/dev/null\nscript='" + script + R"('
            cat "$SOURCE"/tests/cli/pages/*.js > checks.js
            echo "<script src=checks.js></script><script>$script</script>" >> page.html
            browse() {
                chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
                    --disable-background-networking --disable-component-update \
                    --user-data-dir=profile $([ "$EUID" = 0 ] && echo --no-sandbox) \
                    --window-size=2000,1200 --virtual-time-budget=10000 "$@"
            }
            )" + use);
    }
};

}  // namespace bezzel::test
