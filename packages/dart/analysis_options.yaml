analyzer:
  language:
    strict-casts: true
    strict-inference: true
    strict-raw-types: true

formatter:
  page_width: 120

# Listed here and not taken from package:lints, so that the package depends on nothing.
linter:
  rules:
    - always_declare_return_types
    - annotate_overrides
    - avoid_dynamic_calls
    - avoid_relative_lib_imports
    - avoid_shadowing_type_parameters
    - camel_case_types
    - collection_methods_unrelated_type
    - comment_references
    - constant_identifier_names
    - curly_braces_in_flow_control_structures
    - directives_ordering
    - empty_catches
    - exhaustive_cases
    - file_names
    - hash_and_equals
    - implementation_imports
    - library_private_types_in_public_api
    - no_leading_underscores_for_local_identifiers
    - non_constant_identifier_names
    - only_throw_errors
    - prefer_const_constructors
    - prefer_final_fields
    - prefer_final_locals
    - prefer_initializing_formals
    - prefer_interpolation_to_compose_strings
    - prefer_is_empty
    - prefer_single_quotes
    - type_annotate_public_apis
    - unawaited_futures
    - unnecessary_lambdas
    - unnecessary_this
    - unrelated_type_equality_checks
    - use_super_parameters
