// The CRC-32 of zlib, over bytes that arrive in pieces.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace rbfnet {

class Checksum {
 public:
  Checksum();
  void add(std::string_view bytes);
  /// Needs at least four bytes.
  std::uint32_t value() const;

 private:
  std::vector<std::uint8_t> quotient_;  // its latest bytes
  std::size_t end_;
};

}  // namespace rbfnet
