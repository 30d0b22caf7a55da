# Writes survival.json: seeded follow-up with tied times, and what R's survival packages make of it.
# Run from this folder: Rscript survival.R
suppressMessages({library(survival); library(maxstat); library(glmnet); library(riskRegression); library(jsonlite)})
set.seed(1)
n <- 120
genes <- round(matrix(rnorm(n * 20), n) + 0.7 * rnorm(n), 2)
d <- data.frame(x = genes[, 1], age = round(rnorm(n, 65, 9)), treated = rbinom(n, 1, 0.4), site = sample(3, n, TRUE))
latent <- rexp(n, exp(0.6 * d$x - 0.5 * genes[, 2] + 0.03 * (d$age - 65)) / 20)
censor <- runif(n, 0, 60)
d$time <- ceiling(pmin(latent, censor))
d$event <- as.integer(latent <= censor)
y <- Surv(d$time, d$event)
horizons <- c(5, 12, 25)

describe <- function(fit) {
  s <- summary(fit)
  list(log_hr = coef(fit), se = s$coefficients[, 3], p_value = s$coefficients[, 5], ci_low = s$conf.int[, 3],
       ci_high = s$conf.int[, 4], log_likelihood = fit$loglik, lr_p = s$logtest[[3]], zph = cox.zph(fit)$table[, "p"])
}
plain <- coxph(Surv(time, event) ~ x + age + treated, d, x = TRUE)
curves <- survfit(y ~ d$site, conf.type = "log-log")
cut <- maxstat.test(Surv(time, event) ~ x, d, smethod = "LogRank", pmethod = "Lau94", minprop = 0.1, maxprop = 0.9)
cut92 <- maxstat.test(Surv(time, event) ~ x, d, smethod = "LogRank", pmethod = "Lau92", minprop = 0.1, maxprop = 0.9)
rounded <- round(d$x, 1)
harrell <- function(formula) with(concordance(formula, reverse = TRUE), c(concordance, sqrt(var)))
auc <- Score(list(rounded), Hist(time, event) ~ 1, d, times = horizons, metrics = "auc", null.model = FALSE)$AUC$score

# glmnet has only Breslow's ties, which equal Efron's once the ties are broken.
untied <- d$time + seq_len(n) / 1000
folds <- rep_len(1:5, n)
penalised <- function(alpha, ...) {
  cv <- cv.glmnet(genes, Surv(untied, d$event), family = "cox", alpha = alpha, foldid = folds, thresh = 1e-14, ...)
  list(penalties = cv$lambda, coefficients = t(as.matrix(cv$glmnet.fit$beta)), deviance = cv$cvm, best = cv$lambda.min)
}
lasso_penalties <- glmnet(genes, Surv(untied, d$event), family = "cox", nlambda = 15, lambda.min.ratio = 0.05)$lambda

write_json(list(
  data = as.list(d), genes = genes, horizons = horizons, untied = untied, folds = folds,
  plain = describe(plain),
  stratified = describe(coxph(Surv(time, event) ~ x + age + treated + strata(site), d)),
  survival = summary(survfit(plain, d[1:4, ]), times = horizons)$surv,
  curves = list(days = curves$time, survival = curves$surv, ci_low = curves$lower, ci_high = curves$upper,
                at_risk = curves$n.risk),
  log_rank_p = pchisq(survdiff(y ~ d$site)$chisq, 2, lower.tail = FALSE),
  screen = t(apply(genes, 2, function(g) summary(coxph(y ~ g))$coefficients[c(1, 3, 5)])),
  cut = list(value = cut$estimate[[1]], statistic = cut$statistic[[1]], lau94 = cut$p.value, lau92 = cut92$p.value),
  rounded = rounded, concordance = harrell(y ~ rounded), stratified_concordance = harrell(y ~ rounded + strata(d$site)),
  auc = auc$AUC, auc_se = auc$se,
  lasso = penalised(1, lambda = lasso_penalties), ridge = penalised(0, lambda = 10^seq(1, -2, length.out = 7))
), "survival.json", digits = I(10), auto_unbox = TRUE, na = "null")
