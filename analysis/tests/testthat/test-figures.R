test_that("intervals are Student's, and leave out missing values", {
  found <- estimate(data.table::data.table(key_ = c("a", "a", "a", "a", "b"), value = c(1, 2, 3, NA, 7)), "key_")
  expect_equal(found$mean, c(2, 7))
  expect_equal(found$high, c(stats::t.test(1:3)$conf.int[2], NA))
  expect_equal(found$repetitions, c(3, 1))
})

test_that("a protocol keeps its colour whatever it is drawn with", {
  expect_equal(protocol_colours("sack"), protocol_colours(c("mine", "rcp", "sack"))["sack"])
  expect_equal(protocol_colours("mine"), protocol_colours(c("yours", "mine"))["mine"])
  expect_false(protocol_colours("mine") %in% protocol_colours(c("rcp", "sack", "processor sharing")))
})

test_that("a sweep has a line for each protocol and one for processor sharing, with units", {
  plot <- plot_against_variable(example_results(), "afct", "rate")
  expect_equal(plot$data$protocol, rep(c("rcp", "sack", "processor sharing"), c(2, 2, 4)))
  expect_equal(plot$data$mean, rep(c(2, 20, 0.5), c(2, 2, 4)))
  expect_equal(plot$data$x, rep(1:2, 4))
  expect_equal(plot$scales$get_scales("x")$name, "rate (Mbit/s)", ignore_attr = TRUE)
  expect_match(plot$labels$caption, "3 repetitions.*RCP 1%; TCP \\(SACK\\) 1%")
})

test_that("a link that carries only acknowledgements is not averaged in", {
  expect_equal(plot_against_variable(example_results(), "lossProbability", "rate")$data$mean, rep(0.1, 4))
})

test_that("a group is not pooled over the protocols of its rival, nor given its ideal", {
  results <- example_results()
  second <- results$scalars[results$scalars$module == "Chain.group[0]"]
  second$module <- "Chain.group[1]"
  second$value <- second$value * 4
  results$scalars <- rbind(results$scalars, second)
  second <- data.table::data.table(id = 1:12, module = "Chain.group[1]", protocol = "rcp")
  results$groups <- rbind(results$groups, second)
  data <- plot_against_variable(results, "afct", "rate")$data
  expect_equal(unique(data$repetitions), 3)
  expect_equal(data$mean[data$panel == "scheme = sack, group[1]"], c(80, 80, 2, 2))
})

test_that("with one protocol, a second variable becomes shades of its colour", {
  results <- example_results()
  results$groups$protocol <- "rcp"
  data <- plot_against_variable(results, "afct", "rate")$data
  expect_equal(data$mean[data$series == "scheme = sack"], c(20, 20))
})

test_that("an unknown variable is named", {
  expect_error(plot_against_variable(example_results(), "afct", "rat"), "'rat'")
})

test_that("the size figures never mix the points of a sweep", {
  means <- plot_against_size(example_results(), "afct")$data
  expect_equal(levels(means$panel), c("rate = 1Mbps", "rate = 2Mbps"))
  expect_equal(means$mean[means$protocol == "sack"], rep(20, 4))
  longest <- plot_against_size(example_results(), "max")$data
  expect_equal(longest$mean[longest$protocol == "sack"], rep(60, 4))
})

test_that("SRPT is drawn beside processor sharing, and neither beside a slowdown", {
  results <- example_results()
  renamed <- function(from, to) transform(results$scalars[results$scalars$name == from], name = to, value = value / 2)
  results$scalars <- rbind(results$scalars, renamed("binPsAfct", "binSrptAfct"), renamed("binAfct", "binSlowdownP99"))
  data <- plot_against_size(results)$data
  expect_equal(unique(data$mean[data$series == "SRPT"]), 0.25)
  expect_equal(unique(plot_against_size(results, "slowdownP99")$data[, c("protocol", "mean")]$mean), c(1, 10))
  expect_null(plot_against_size(results, "p99"))
})

test_that("fairness is that of all flows, by timescale", {
  results <- example_results()
  expect_null(plot_fairness(results))
  rows <- data.table::CJ(
    id = 1:12, module = c("Chain.monitor", "Chain.group[0]"), bin = 1:2,
    name = paste0("binJain", c("P10", "P50", "P90", "Timescale"))
  )
  rows$value <- rep(c(0.1, 0.2, 0.4, 1), 48) * rows$bin / ifelse(rows$module == "Chain.monitor", 1, 2)
  results$scalars <- rbind(results$scalars, rows)
  data <- plot_fairness(results)$data
  expect_equal(data$median, 0.2 * data$timescale)
  expect_equal(sort(unique(data$timescale)), 1:2)
  expect_equal(is.na(data$low), data$timescale == 2)
  expect_equal(nrow(plot_against_size(results)$data), nrow(plot_against_size(example_results())$data))
})

test_that("time figures show the first repetition in a fitting unit", {
  data <- plot_over_time(example_results())$data
  expect_equal(sort(unique(data$id)), c(1, 4, 7, 10))
  expect_equal(unique(data$value), 5)
  expect_equal(as.character(unique(data$row)), "Fair rate (Mbit/s)")
  expect_null(plot_watched_flows(example_results()))
})

test_that("an interval that takes in impossible values gives way to the range of the repetitions", {
  results <- example_results()
  is_afct <- results$scalars$name == "afct"
  results$scalars$value[is_afct & results$scalars$id > 6] <- c(19, 20, 21)
  plot <- plot_against_variable(results, "afct", "rate")
  bars <- unique(plot$data[plot$data$protocol %in% c("rcp", "sack"), c("low", "high", "lowest", "highest")])
  expect_equal(unlist(bars[1], use.names = FALSE), c(NA, NA, 1, 3))
  expect_equal(unlist(bars[2], use.names = FALSE), c(stats::t.test(19:21)$conf.int, NA, NA))
  expect_match(plot$labels$caption, "Dotted bars")
  expect_equal(unique(plot_against_size(results)$data$low), NA_real_)

  results$scalars$value[results$scalars$module == "Chain.router[0].forward"] <- c(0.8, 0.9, 1)
  shares <- plot_against_variable(results, "lossProbability", "rate")$data
  expect_equal(unlist(unique(shares[, c("high", "highest")]), use.names = FALSE), c(NA, 1))
})

test_that("a percentile is drawn only where most repetitions have enough flows", {
  results <- example_results()
  rows <- function(name, bin, value) data.table::data.table(id = 1:12, module = "Chain.group[0]", name, bin, value)
  counted <- function(bin, flows) {
    rbind(rows("binCompleted", bin, flows), rows("binMeanSize", bin, bin), rows("binSlowdownP99", bin, 5),
          rows("binSlowdownP50", bin, 2))
  }
  results$scalars <- rbind(
    results$scalars[results$scalars$name != "flowsCompleted"],
    rows("flowsCompleted", NA, rep(c(100, 99), each = 3)), rows("fctP99", NA, 7),
    counted(1, 100), counted(2, c(100, 100, 5)), counted(3, c(100, 99, 99)), counted(4, 9)
  )
  tail <- plot_against_size(results, "slowdownP99")
  expect_equal(unique(tail$data$size), 1:2)
  expect_match(tail$labels$caption, "fewer than 100 flows")
  expect_equal(unique(plot_against_size(results, "slowdown")$data$size), 1:3)
  expect_equal(unique(plot_against_variable(results, "fctP99", "rate")$data$x), 1)
})
