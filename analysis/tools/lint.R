# Runs lintr on the package, from the project's root. The package is installed first, into a
# temporary library, because that is where lintr looks up the functions of other files.
library_folder <- tempfile()
dir.create(library_folder)
utils::install.packages("analysis", library_folder, repos = NULL, type = "source", quiet = TRUE)
.libPaths(c(library_folder, .libPaths()))
lints <- lintr::lint_dir("analysis", linters = lintr::linters_with_defaults(lintr::line_length_linter(120)))
print(lints)
quit(status = length(lints) > 0)
