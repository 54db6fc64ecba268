package grip

// For the tests outside the package.

const ByContinuity = byContinuity

func (h *History) Encode() ([]byte, error)  { return h.encode() }
func (h *History) Decode(data []byte) error { return h.decode(data) }
