test_that("each export has a help page that fits its arguments; if not, run make parameters", {
  for (check in list(tools::undoc, tools::codoc, tools::checkDocFiles)) {
    expect_equal(utils::capture.output(print(check("rcpsim"))), character())
  }
})

test_that("the examples of the help pages run", {
  files <- vapply(tools::Rd_db("rcpsim"), function(page) {
    file <- tempfile()
    tools::Rd2ex(page, file)
    file
  }, character(1))
  expect_gte(sum(file.exists(files)), 5)
  for (file in files[file.exists(files)]) {
    expect_no_error(source(file, local = new.env()))
  }
})
