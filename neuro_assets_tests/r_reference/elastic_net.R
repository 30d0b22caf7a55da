# Writes elastic_net.json: glmnet's logistic paths and cross-validation on simulated, correlated features.
# Run from this folder: Rscript elastic_net.R
suppressMessages(library(glmnet))
set.seed(1)
one_case <- function(n, p, mixing) {
  x <- round(matrix(rnorm(n * p), n) * rep(runif(p, 0.5, 3), each = n) + 1.5 * rnorm(n) + 4, 2)
  y <- rbinom(n, 1, plogis(x[, 1] - x[, 2] + x[, 3] / 2 - 3))
  folds <- sample(rep(1:5, length.out = n))
  penalties <- glmnet(x, y, "binomial", alpha = mixing, nlambda = 12, lambda.min.ratio = 0.02)$lambda
  cv <- cv.glmnet(x, y, family = "binomial", alpha = mixing, lambda = penalties, foldid = folds, thresh = 1e-14)
  list(
    x = x, y = y, folds = folds, mixing = mixing, penalties = penalties,
    intercepts = unname(cv$glmnet.fit$a0), weights = unname(t(as.matrix(cv$glmnet.fit$beta))),
    deviance = cv$cvm, deviance_se = cv$cvsd, best = cv$lambda.min, one_se = cv$lambda.1se
  )
}
cases <- list(elastic_net = one_case(83, 12, 0.5), wide_lasso = one_case(52, 70, 1))
jsonlite::write_json(cases, "elastic_net.json", digits = 10, auto_unbox = TRUE)
