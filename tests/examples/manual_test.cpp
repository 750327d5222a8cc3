// The manual as it is written: its commands run, and its links lead somewhere.
#include <algorithm>
#include <cctype>
#include <sstream>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/user_shell.hpp"

namespace {

namespace fs = std::filesystem;
using swsim::test::contents_of;
using swsim::test::source_folder;
using swsim::test::UserShell;

struct Listing {
  std::string introduction;  ///< the last line of prose before it
  std::string language;
  std::string text;
};

struct Page {
  std::string prose;
  std::vector<Listing> listings;
};

Page read_page(const std::string& markdown) {
  Page page;
  std::istringstream lines(markdown);
  std::string introduction;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      page.listings.push_back({introduction, line.substr(3), ""});
      while (std::getline(lines, line) && line != "```") {
        page.listings.back().text += line + '\n';
      }
    } else if (!line.empty()) {
      page.prose += line + '\n';
      introduction = line;
    }
  }
  return page;
}

/// Does what a reader would: saves each listing that follows "as `NAME`:", and runs those of the shell.
void follow(const Page& page, UserShell& shell) {
  for (const auto& [introduction, language, text] : page.listings) {
    CAPTURE(text);
    if (language == "sh") {
      REQUIRE(shell.run("set -e\n" + text) == 0);
    } else {
      const auto start = introduction.rfind("as `");
      REQUIRE((start != std::string::npos && introduction.ends_with("`:")));
      shell.folder.write(introduction.substr(start + 4, introduction.size() - start - 6), text);
    }
  }
}

bool has_anchor(const Page& page, const std::string& anchor) {
  std::istringstream lines(page.prose);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('#')) {
      std::string heading = line.substr(line.find(' ') + 1);
      std::erase_if(heading, [](unsigned char c) { return std::ispunct(c) != 0 && c != '-' && c != '_'; });
      std::ranges::transform(heading, heading.begin(),
                             [](unsigned char c) { return c == ' ' ? '-' : std::tolower(c); });
      if (heading == anchor) {
        return true;
      }
    }
  }
  return false;
}

void check_links(const fs::path& file) {
  const std::string prose = read_page(contents_of(file)).prose;
  for (auto at = prose.find("]("); at != std::string::npos; at = prose.find("](", at + 1)) {
    const std::string link = prose.substr(at + 2, prose.find(')', at) - at - 2);
    if (link.starts_with("http")) {
      continue;
    }
    CAPTURE(file, link);
    const auto hash = link.find('#');
    const fs::path target = hash == 0 ? file : file.parent_path() / link.substr(0, hash);
    CHECK(fs::exists(target));
    if (hash != std::string::npos) {
      CHECK(has_anchor(read_page(contents_of(target)), link.substr(hash + 1)));
    }
  }
}

}  // namespace

TEST_CASE("the tutorial's commands run as they stand") {
  UserShell shell;
  follow(read_page(contents_of(source_folder() / "docs/guide/tutorial.md")), shell);
  for (const char* figure : {"gyre.png", "surge.png", "chance.png"}) {
    CHECK_THAT(contents_of(shell.folder / figure).substr(0, 4), mentions("PNG"));
  }
}

TEST_CASE("the README's config runs as it stands") {
  const std::string readme = contents_of(source_folder() / "README.md");
  const auto start = readme.find("\n## A run of your own");
  REQUIRE(start != std::string::npos);
  UserShell shell;
  follow(read_page(readme.substr(start, readme.find("\n## ", start + 1) - start)), shell);
  CHECK(contents_of(shell.folder / "eddy.gif").starts_with("GIF"));
}

TEST_CASE("the README lists every page, and every link has its target") {
  const fs::path readme = source_folder() / "README.md";
  check_links(readme);
  for (const auto& entry : fs::recursive_directory_iterator(source_folder() / "docs")) {
    CAPTURE(entry.path());
    if (entry.path().extension() == ".md") {
      const std::string link = "(" + entry.path().lexically_relative(source_folder()).string() + ")";
      CHECK(contents_of(readme).find(link) != std::string::npos);
      check_links(entry.path());
    }
  }
}

TEST_CASE("every page that the code and the examples name exists") {
  int named = 0;
  for (const char* folder : {"apps", "configs", "kernels", "sim", "tests"}) {
    for (const auto& entry : fs::recursive_directory_iterator(source_folder() / folder)) {
      const std::string text = entry.is_regular_file() ? contents_of(entry.path()) : "";
      for (auto at = text.find("docs/"); at != std::string::npos; at = text.find("docs/", at + 1)) {
        const auto end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz-_/", at);
        if (end != std::string::npos && text.compare(end, 3, ".md") == 0) {
          const std::string page = text.substr(at, end + 3 - at);
          CAPTURE(entry.path(), page);
          CHECK(fs::exists(source_folder() / page));
          ++named;
        }
      }
    }
  }
  CHECK(named > 0);
}
