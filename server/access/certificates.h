#ifndef MIEN_SERVER_ACCESS_CERTIFICATES_H_
#define MIEN_SERVER_ACCESS_CERTIFICATES_H_

#include <memory>
#include <mutex>
#include <string>

#include "absl/status/status.h"

namespace mien {

// In PEM.
struct Certificate {
  bool operator==(const Certificate&) const = default;

  std::string chain;
  std::string key;
};

// Between nodes, each has a certificate of its own making under this name. The
// others get it from Redis, and trust no other.
inline constexpr char kNodeCertificateName[] = "mien-node";
Certificate NewNodeCertificate();

// The certificate that clients are shown. Thread-safe.
class CertificateFiles {
 public:
  CertificateFiles(std::string chain_path, std::string key_path);
  ~CertificateFiles();

  // After an error, the earlier certificate stays.
  absl::Status Reload();
  // The pointer changes when the certificate does.
  std::shared_ptr<const Certificate> current() const;

  // A file in memory with the current chain and key. gRPC can only watch files,
  // and aborts on one that it catches half written.
  std::string CheckedPath() const;

 private:
  absl::Status WriteChecked(const Certificate& certificate);

  const std::string chain_path_;
  const std::string key_path_;
  int checked_ = -1;
  mutable std::mutex mutex_;
  std::shared_ptr<const Certificate> current_;
};

}  // namespace mien

#endif  // MIEN_SERVER_ACCESS_CERTIFICATES_H_
