// Values as compact bytes, for caches and for messages between processes.
// A struct takes part by an overload `void fields(auto &Visit, Type &Value)`
// that hands its members to `Visit`.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/raw_ostream.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace curewrite {

template <class T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

class Packer {
public:
  void operator()(const auto &...Values) { (put(Values), ...); }

  std::string Bytes;

private:
  void put(const Scalar auto &Value) {
    llvm::raw_string_ostream OS(Bytes);
    llvm::encodeULEB128(static_cast<uint64_t>(Value), OS);
  }
  void put(const std::string &Text) {
    put(Text.size());
    Bytes += Text;
  }
  template <class T> void put(const std::optional<T> &Value) {
    put(Value.has_value());
    if (Value)
      put(*Value);
  }
  template <class A, class B> void put(const std::pair<A, B> &Value) {
    (*this)(Value.first, Value.second);
  }
  template <class T> void put(const T &Value) {
    if constexpr (requires { Value.size(); }) {
      put(Value.size());
      for (const auto &Item : Value)
        put(Item);
    } else {
      fields(*this, const_cast<T &>(Value));
    }
  }
};

class Unpacker {
public:
  explicit Unpacker(llvm::StringRef Bytes) : Rest(Bytes) {}

  void operator()(auto &...Values) { (get(Values), ...); }
  bool succeeded() const { return !Failed && Rest.empty(); }

private:
  uint64_t number() {
    unsigned Length = 0;
    const char *Problem = nullptr;
    uint64_t Value = llvm::decodeULEB128(Rest.bytes_begin(), &Length,
                                         Rest.bytes_end(), &Problem);
    Failed |= Problem != nullptr;
    Rest = Rest.substr(Length);
    return Value;
  }
  /// Each item takes at least a byte.
  size_t count() {
    uint64_t Count = number();
    Failed |= Count > Rest.size();
    return Failed ? 0 : Count;
  }

  template <Scalar T> void get(T &Value) { Value = static_cast<T>(number()); }
  void get(std::string &Text) {
    size_t Length = count();
    Text = Rest.take_front(Length);
    Rest = Rest.substr(Length);
  }
  template <class T> void get(std::optional<T> &Value) {
    if (number())
      get(Value.emplace());
  }
  template <class A, class B> void get(std::pair<A, B> &Value) {
    (*this)(Value.first, Value.second);
  }
  template <class T> void get(std::vector<T> &Items) {
    Items.clear();
    for (size_t Left = count(); Left > 0 && !Failed; --Left)
      get(Items.emplace_back());
  }
  template <class K, class V> void get(std::map<K, V> &Items) {
    for (size_t Left = count(); Left > 0 && !Failed; --Left) {
      std::pair<K, V> Item;
      get(Item);
      Items.insert(Items.end(), std::move(Item));
    }
  }
  template <class T> void get(T &Value) { fields(*this, Value); }

  llvm::StringRef Rest;
  bool Failed = false;
};

std::string pack(const auto &Value) {
  Packer Into;
  Into(Value);
  return std::move(Into.Bytes);
}

/// Nothing unless \p Bytes are exactly one such value.
template <class T> std::optional<T> unpack(llvm::StringRef Bytes) {
  T Value{};
  Unpacker From(Bytes);
  From(Value);
  return From.succeeded() ? std::optional(std::move(Value)) : std::nullopt;
}

} // namespace curewrite
