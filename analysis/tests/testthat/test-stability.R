test_that("the linear loop is stable for 0.343 < alpha < 1.406 at a beta of 0.3", {
  expect_equal(round(linear_alpha_range(0.3), 3), c(0.343, 1.406))
  expect_equal(linear_alpha_range(0), c(0, pi / 2))
  verdicts <- vapply(c(0.34, 0.35, 1.4, 1.41), function(alpha) linear_margins(alpha, 0.3)$stable, logical(1))
  expect_equal(verdicts, c(FALSE, TRUE, TRUE, FALSE))
  expect_error(linear_alpha_range(0.56), "no alpha is stable for a beta of 0.549", class = "rcpsim_domain_error")
})

test_that("without beta the margins are those of a delayed integrator", {
  margins <- linear_margins(0.5, 0)
  expect_equal(margins$crossover, 0.5)
  expect_equal(margins$phase_margin, 90 - 0.5 * 180 / pi)
  expect_equal(margins$delay_margin, pi - 1)
  expect_equal(margins$gain_margin, pi)
  expect_equal(loop_response(0, pi^2, pi), 1 + 0i)
  expect_true(is.na(linear_margins(0.2, 0.4)$gain_margin))
  expect_error(linear_margins(-1, 0.5), "not negative")
})

test_that("on the linear boundary the loop's gain is -1", {
  edge <- linear_boundary(1)
  expect_equal(loop_response(edge$alpha, edge$beta, 1), -1 + 0i)
})

test_that("the fluid model's verdicts are the thesis's", {
  alpha <- c(0.8, 0.6, 0.6, 0.1, 1.4, 1.4, 0)
  beta <- c(0.55, 0.8, 0.2, 1, 0.3, 0.8, 0.5)
  expect_equal(fluid_is_stable(alpha, beta), rep(c(TRUE, FALSE), c(4, 3)))
  # Fig. 5.3.
  expect_equal(fluid_boundary(0.6, updates = 100)$alpha, 1.2, tolerance = 0.03)
})

test_that("without beta the growth is that of x' = -alpha x(t - 1)", {
  expect_equal(fluid_growth(0.2 * exp(-0.2), 0, updates = 200), -0.2, tolerance = 0.01)
  expect_equal(fluid_boundary(0, updates = 100)$alpha, pi / 2, tolerance = 0.01)
  # x[k + 2] = x[k + 1] - alpha x[k] has roots of size sqrt(alpha).
  expect_equal(fluid_growth(0.81, 0, updates = 1), log(0.9), tolerance = 0.01)
})

test_that("until it hears of its own change, the rate grows at alpha times the spare share", {
  trace <- fluid_model(list(count = 10, rtt = 0.1), 1e7, c(0.05, 0.1), initial_rate = 5e5, interval = 0)
  expect_equal(trace$rate, 5e5 * exp(0.4 * 0.5 * c(0.5, 1)), tolerance = 1e-4)
  expect_equal(trace$queue, c(0, 0))
})

test_that("the queue fills at the excess, up to the buffer", {
  trace <- fluid_model(list(count = 10, rtt = 0.1), 1e7, c(0.02, 0.1), initial_rate = 2e6, buffer = 5e5)
  expect_equal(trace$queue, c(2e5, 5e5), tolerance = 1e-3)
})

test_that("flows of unequal RTTs settle at one rate, also after some leave", {
  flows <- list(count = c(3, 5), rtt = c(0.02, 0.2), start = c(-Inf, 1), stop = c(15, Inf))
  trace <- fluid_model(flows, 8e6, c(0.9, 14.9, 30), eta = 0.9)
  expect_equal(trace$rate, 7.2e6 / c(3, 8, 5), tolerance = 1e-3)
})

test_that("the solver goes on long after the model has settled", {
  flows <- data.frame(count = 2, rtt = 0.1008, start = 0, spread = 10)
  trace <- fluid_model(flows, 10e6, seq(60, 120, by = 0.12), initial_rate = 5e5, buffer = 1e6, initial_rtt = 0.2)
  expect_equal(trace$rate, rep(5e6, 501))
})

test_that("the solver and the growth rate agree on what is stable", {
  swing <- function(alpha, beta) {
    trace <- fluid_model(list(count = 10, rtt = 0.1), 1e7, seq(18, 20, by = 0.01), alpha, beta, initial_rate = 1.1e6)
    diff(range(trace$rate)) / 1e6
  }
  expect_equal(mapply(swing, c(0.8, 0.6, 0.6, 1.4, 1.4), c(0.55, 0.8, 0.2, 0.3, 0.8)) < 0.02, 1:5 <= 3)
})

test_that("the settling time waits for both the rate and the queue", {
  trace <- data.frame(time = 0:10, rate = c(9, 2, 1, 1.03, rep(1, 7)), queue = 0)
  expect_equal(settling_time(trace, 1, 1, 100), 2)
  trace$queue[6] <- 1.5
  expect_equal(settling_time(trace, 1, 1, 100), 4)
  expect_true(is.na(settling_time(trace, 1, 2, 100)))
})
