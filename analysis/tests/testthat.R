testthat::test_check("rcpsim")
