load_from:
  - python_module:
      module_name: neuro_assets.definitions
      location_name: neuro_assets
      working_directory: .
