package mixer

// A limiter turns the mix down at once where it would pass full scale, and up
// again slowly. It leaves a mix that never does as it is.
type limiter struct {
	excess float32 // the recent peak, less full scale
}

func (l *limiter) apply(block *Block) {
	const release, inaudible = 1 - 1/(0.1*Rate), 1e-5 // a tenth of a second
	for i := 0; i < len(block); i += 2 {
		left, right := block[i], block[i+1]
		if l.excess *= release; l.excess < inaudible {
			l.excess = 0
		}
		peak := max(1+l.excess, left, -left, right, -right)
		if peak > 1+l.excess {
			l.excess = peak - 1
		}
		block[i], block[i+1] = left/peak, right/peak
	}
}
