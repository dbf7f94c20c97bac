int upload(const void *, void *, size_t);
