"""Runs first in a bundle, whose OpenSSL knows only the build machine's place for certificates."""

import os

_PLACES = (
    "/etc/ssl/certs/ca-certificates.crt",  # Debian, Ubuntu and Arch
    "/etc/pki/tls/certs/ca-bundle.crt",  # Fedora
    "/etc/ssl/ca-bundle.pem",  # openSUSE
    "/etc/ssl/cert.pem",  # macOS
)

for _place in filter(os.path.exists, _PLACES):
    os.environ.setdefault("SSL_CERT_FILE", _place)
