"""The program's version, for the package, the bundles and the About box."""

VERSION = "1.0.0"
