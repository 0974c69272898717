// The errors that the library throws. Each message is one line that names the cause and the fix.
#pragma once

#include <stdexcept>

namespace knightgraph {

/// The base of every error below.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Text that cannot be read, or arguments that make no sense.
class InputError : public Error {
public:
    using Error::Error;
};

/// Work refused because it is past a stated limit of size, time or memory.
class LimitError : public Error {
public:
    using Error::Error;
};

/// A question that a bounded search left open.
class Undecided : public LimitError {
public:
    using LimitError::LimitError;
};

/// A file that cannot be read or written.
class FileError : public Error {
public:
    using Error::Error;
};

/// Work that ended early because its stop token asked.
class Stopped : public Error {
public:
    using Error::Error;
};

}  // namespace knightgraph
