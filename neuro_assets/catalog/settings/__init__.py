"""Each study's settings. A module is named after its study and exports `Settings`."""
