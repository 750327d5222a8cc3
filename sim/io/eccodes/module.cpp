#include <eccodes.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <numeric>
#include <stdexcept>

#include "sim/io/eccodes/link.hpp"

namespace swsim {
namespace {

void require(int status) {
  if (status != CODES_SUCCESS) {
    throw std::runtime_error(codes_get_error_message(status));
  }
}

class HandleKeys : public GribKeys {
 public:
  explicit HandleKeys(codes_handle* handle) : handle_(handle, codes_handle_delete) {}

  std::optional<double> number(const char* key) const override {
    int status = 0;
    double value = 0;
    long whole = 0;
    if (codes_is_defined(handle_.get(), key) == 0 || codes_is_missing(handle_.get(), key, &status) != 0) {
      return std::nullopt;
    }
    if (codes_get_double(handle_.get(), key, &value) == CODES_SUCCESS) {
      return value;
    }
    return codes_get_long(handle_.get(), key, &whole) == CODES_SUCCESS ? std::optional<double>(whole)
                                                                       : std::nullopt;
  }

  std::string text(const char* key) const override {
    std::array<char, 1024> letters{};
    std::size_t length = letters.size();
    return codes_get_string(handle_.get(), key, letters.data(), &length) == CODES_SUCCESS ? letters.data()
                                                                                          : "";
  }

  std::vector<double> numbers(const char* key) const override {
    constexpr double gap = 1e36;  // the default is 9999, which a field may hold
    require(codes_set_double(handle_.get(), "missingValue", gap));
    std::size_t count = 0;
    require(codes_get_size(handle_.get(), key, &count));
    std::vector<double> values(count);
    require(codes_get_double_array(handle_.get(), key, values.data(), &count));
    std::ranges::replace_if(
        values, [](double value) { return !(std::abs(value) < 1e19); }, NAN);
    return values;
  }

 private:
  std::unique_ptr<codes_handle, int (*)(codes_handle*)> handle_;
};

struct GribFileCloser {
  void operator()(std::FILE* file) const {
    codes_grib_multi_support_reset_file(nullptr, file);
    std::fclose(file);
  }
};

/// Checks that the sections of the next message follow one another and fill it, since ecCodes trusts them
/// when it splits a message into fields, and then crashes. Returns where it ends, and leaves the file as it
/// was.
off_t check_next_message(std::FILE* file) {
  const off_t start = ftello(file);
  std::size_t size = 0;
  off_t offset = 0;
  int status = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> message(
      static_cast<unsigned char*>(wmo_read_grib_from_file_malloc(file, 0, &size, &offset, &status)),
      std::free);
  require(status == CODES_END_OF_FILE ? 0 : status);
  if (const unsigned char* const bytes = message.get(); status == 0 && size > 20 && bytes[7] == 2) {
    std::size_t at = 16;
    int last = 0;
    while (at + 5 <= size - 4) {
      const std::size_t length =
          std::accumulate(bytes + at, bytes + at + 4, std::size_t{0},
                          [](std::size_t sum, int octet) { return 256 * sum + octet; });
      const int number = bytes[at + 4];
      const bool follows =
          last == 7 ? number >= 2 && number <= 4 : number == last + 1 || (last == 1 && number == 3);
      require(follows && length >= 5 ? 0 : CODES_INVALID_MESSAGE);
      at += length;
      last = number;
    }
    require(at == size - 4 && last == 7 ? 0 : CODES_INVALID_MESSAGE);
  }
  const off_t end = ftello(file);
  require(fseeko(file, start, SEEK_SET) == 0 ? 0 : CODES_IO_PROBLEM);
  return end;
}

class Eccodes : public EccodesLink {
 public:
  Eccodes() {
    codes_grib_multi_support_on(nullptr);
    codes_context_set_logging_proc(codes_context_get_default(),
                                   [](const codes_context*, int, const char*) {});
    // Otherwise a damaged message ends the program.
    codes_set_codes_assertion_failed_proc([](const char* message) { throw std::runtime_error(message); });
  }

  void visit_fields(const std::string& path, GribPlace first, const Visitor& visit) const override {
    const std::scoped_lock lock(mutex_);
    const std::unique_ptr<std::FILE, GribFileCloser> file(std::fopen(path.c_str(), "rb"));
    require(file && fseeko(file.get(), static_cast<off_t>(first.offset), SEEK_SET) == 0 ? 0
                                                                                        : CODES_IO_PROBLEM);
    off_t checked = 0;
    for (GribPlace place;;) {
      const off_t before = ftello(file.get());
      checked = before < checked ? checked : check_next_message(file.get());
      int status = 0;
      codes_handle* const handle = codes_grib_handle_new_from_file(nullptr, file.get(), &status);
      const HandleKeys keys(handle);
      require(status);
      // The file does not move on for the later fields of a message.
      place = ftello(file.get()) == before ? GribPlace{place.offset, place.field + 1}
                                           : GribPlace{static_cast<std::size_t>(before), 0};
      const bool is_reached = place.offset > first.offset || place.field >= first.field;
      if (handle == nullptr || (is_reached && !visit(place, keys))) {
        return;
      }
    }
  }

 private:
  mutable std::mutex mutex_;  ///< the state of messages with several fields is global
};

}  // namespace
}  // namespace swsim

const swsim::EccodesLink* swsim_eccodes_link() {
  static const swsim::Eccodes link;
  return &link;
}
