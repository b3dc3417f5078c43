// x^300 + x^155 + x^117 + x^89 + 1 is a multiple of the CRC's polynomial, and so is its 64th power.
// Dividing by that takes four XORs of whole words, which vectorise, and leaves a short remainder
// with the same CRC.
#include "model/file/checksum.hpp"

#include <algorithm>

namespace rbfnet {
namespace {

constexpr std::size_t kWord = 8;
constexpr std::size_t kDegree = 300 * kWord;
constexpr std::size_t kTermA = 155 * kWord;
constexpr std::size_t kTermB = 117 * kWord;
constexpr std::size_t kTermC = 89 * kWord;
constexpr std::size_t kWindow = 12 * kDegree;

}  // namespace

Checksum::Checksum() : quotient_(kWindow), end_(kDegree) {
  std::fill_n(quotient_.begin(), 4, 0xff);  // inverts the first four bytes, as the CRC's start value does
}

void Checksum::add(std::string_view bytes) {
  while (!bytes.empty()) {
    if (end_ == kWindow) {
      std::copy_n(&quotient_[kWindow - kDegree], kDegree, quotient_.begin());
      end_ = kDegree;
    }
    const std::size_t count = std::min(bytes.size(), kWindow - end_);
    std::uint8_t* q = &quotient_[end_ - kDegree];
    for (std::size_t i = 0; i < count; ++i) {
      q[i + kDegree] = static_cast<std::uint8_t>(bytes[i]) ^ q[i + kTermA] ^ q[i + kTermB] ^ q[i + kTermC] ^ q[i];
    }
    end_ += count;
    bytes.remove_prefix(count);
  }
}

std::uint32_t Checksum::value() const {
  const std::uint8_t* last = &quotient_[end_ - kDegree];
  std::uint32_t crc = 0;
  for (std::size_t i = 0; i < kDegree; ++i) {
    crc ^= last[i];
    // The division ends before these bytes, so what they did to each other is undone.
    for (const std::size_t term : {kTermA, kTermB, kTermC}) crc ^= i + term >= kDegree ? last[i + term - kDegree] : 0U;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) * 0xedb88320);
  }
  return ~crc;
}

}  // namespace rbfnet
