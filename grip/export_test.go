package grip

// For the tests outside the package.

const ByContinuity = byContinuity
