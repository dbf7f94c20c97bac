// Stands for all of Thrust's headers. This part has its vectors.
#pragma once

#include <cucl/thrust_complex.h>
#include <cucl/thrust_dispatch.h>
#include <cucl/thrust_random.h>

#include <iostream>

namespace thrust {

template <class Iterator> using IfIterator = typename iterator_traits<Iterator>::iterator_category;

template <class T> class device_vector {
public:
  using value_type = T;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using pointer = device_ptr<T>;
  using iterator = pointer;
  using const_iterator = device_ptr<const T>;
  using reference = device_reference<T>;
  using const_reference = device_reference<const T>;
  using reverse_iterator = thrust::reverse_iterator<iterator>;

  device_vector() = default;
  explicit device_vector(size_t count) { resize(count); }
  device_vector(size_t count, const T& value) { resize(count, value); }
  template <class In, class = IfIterator<In>> device_vector(In first, In last) {
    assign(first, last);
  }
  device_vector(std::initializer_list<T> values) { assign(values.begin(), values.end()); }
  template <class U, class Allocator> device_vector(const std::vector<U, Allocator>& values) {
    assign(values.data(), values.data() + values.size());
  }
  template <class U> device_vector(const device_vector<U>& other) {
    assign(other.begin(), other.end());
  }
  device_vector(const device_vector& other) { *this = other; }
  device_vector(device_vector&& other) noexcept { swap(other); }
  ~device_vector() { cudaFree(memory); }

  device_vector& operator=(const device_vector& other) {
    makeRoom(other.count, 0);
    count = other.count;
    throwOn(cudaMemcpy(memory, other.memory, count * sizeof(T), cudaMemcpyDeviceToDevice));
    return *this;
  }
  device_vector& operator=(device_vector&& other) noexcept { return swap(other), *this; }
  template <class U, class Allocator>
  device_vector& operator=(const std::vector<U, Allocator>& values) {
    return assign(values.data(), values.data() + values.size()), *this;
  }

  device_vector& operator=(std::initializer_list<T> values) {
    return assign(values.begin(), values.end()), *this;
  }

  template <class In, class = IfIterator<In>> void assign(In first, In last) {
    makeRoom(std::distance(first, last), 0);
    count = thrust::copy(first, last, begin()) - begin();
  }
  void assign(size_t size, const T& value) {
    clear();
    resize(size, value);
  }

  void resize(size_t size, const T& value) {
    makeRoom(size, count);
    if (size > count)
      thrust::fill_n(end(), size - count, value);
    count = size;
  }
  void resize(size_t size) {
    if constexpr (std::is_trivially_default_constructible<T>::value) {
      makeRoom(size, count);
      if (size > count)
        throwOn(cudaMemset(memory + count, 0, (size - count) * sizeof(T)));
      count = size;
    } else {
      resize(size, T());
    }
  }
  void reserve(size_t size) { makeRoom(size, count); }
  void shrink_to_fit() { device_vector(*this).swap(*this); }
  void clear() { count = 0; }
  void push_back(const T& value) {
    makeRoom(count < room ? room : 2 * count + 1, count);
    (*this)[count++] = value;
  }
  void pop_back() { --count; }
  iterator erase(iterator first, iterator last) {
    device_vector rest(last, end());
    count = thrust::copy(rest.begin(), rest.end(), first) - begin();
    return first;
  }
  iterator erase(iterator position) { return erase(position, position + 1); }
  template <class In, class = IfIterator<In>> void insert(iterator position, In first, In last) {
    device_vector joined(count + std::distance(first, last));
    thrust::copy(position, end(),
                 thrust::copy(first, last, thrust::copy(begin(), position, joined.begin())));
    swap(joined);
  }
  void insert(iterator position, size_t size, const T& value) {
    insert(position, constant_iterator<T>(value), constant_iterator<T>(value, size));
  }
  iterator insert(iterator position, const T& value) {
    ptrdiff_t index = position - begin();
    insert(position, 1, value);
    return begin() + index;
  }
  void swap(device_vector& other) noexcept {
    std::swap(memory, other.memory);
    std::swap(count, other.count);
    std::swap(room, other.room);
  }

  size_t size() const { return count; }
  size_t capacity() const { return room; }
  bool empty() const { return count == 0; }
  // clang-format off
  iterator begin() { return iterator(memory); }
  iterator end() { return begin() + count; }
  iterator data() { return begin(); }
  const_iterator begin() const { return const_iterator(memory); }
  const_iterator end() const { return begin() + count; }
  const_iterator data() const { return begin(); }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  auto rbegin() { return thrust::make_reverse_iterator(end()); }
  auto rend() { return thrust::make_reverse_iterator(begin()); }
  auto operator[](size_t i) { return begin()[i]; }
  auto operator[](size_t i) const { return begin()[i]; }
  auto front() { return *begin(); }
  auto front() const { return *begin(); }
  auto back() { return end()[-1]; }
  auto back() const { return end()[-1]; }
  // clang-format on

private:
  void makeRoom(size_t size, size_t kept) {
    if (size <= room)
      return;
    device_vector larger;
    throwOn(cudaMalloc(&larger.memory, size * sizeof(T)));
    throwOn(cudaMemcpy(larger.memory, memory, kept * sizeof(T), cudaMemcpyDeviceToDevice));
    std::swap(memory, larger.memory);
    room = size;
  }

  T* memory = nullptr;
  size_t count = 0, room = 0;
};

template <class T> struct host_vector : std::vector<T> {
  host_vector() = default;
  explicit host_vector(size_t count, const T& value = T()) : std::vector<T>(count, value) {}
  host_vector(std::initializer_list<T> values) : std::vector<T>(values) {}
  host_vector(const std::vector<T>& values) : std::vector<T>(values) {}
  template <class In, class = IfIterator<In>>
  host_vector(In first, In last) : std::vector<T>(std::distance(first, last)) {
    thrust::copy(first, last, this->data());
  }
  template <class U>
  host_vector(const device_vector<U>& values) : host_vector(values.begin(), values.end()) {}
};

template <class T> bool operator==(const device_vector<T>& a, const device_vector<T>& b) {
  return a.size() == b.size() && thrust::equal(a.begin(), a.end(), b.begin());
}
template <class T> bool operator==(const device_vector<T>& a, const std::vector<T>& b) {
  return host_vector<T>(a) == b;
}
template <class T> bool operator==(const std::vector<T>& a, const device_vector<T>& b) {
  return b == a;
}
template <class T, class Other> bool operator!=(const device_vector<T>& a, const Other& b) {
  return !(a == b);
}
template <class T> bool operator!=(const std::vector<T>& a, const device_vector<T>& b) {
  return b != a;
}

} // namespace thrust
