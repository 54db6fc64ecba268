package replica

// overtakers are a client's latest packets that have come ahead of a gap. Its items come again, but
// a fast tracker's fill many packets, and those would hardly ever arrive all together and in order.
type overtakers struct {
	slots []overtaker
	next  int // the slot that makes way once all are in use
}

type overtaker struct {
	first  uint32 // the number of its first item, or 0 if the slot is free
	packet []byte
}

func (o *overtakers) keep(first uint32, packet []byte) {
	const most = 64
	at := 0
	for at < len(o.slots) && o.slots[at].first != 0 {
		at++
	}
	if at == most {
		at, o.next = o.next, (o.next+1)%most
	}
	kept := slot(&o.slots, at)
	kept.first, kept.packet = first, append(kept.packet[:0], packet...)
}

// take returns a packet that has no gap before it once so many items have come. It is valid until the next keep.
func (o *overtakers) take(received uint32) (packet []byte, found bool) {
	for i := range o.slots {
		if kept := &o.slots[i]; kept.first != 0 && kept.first <= received {
			kept.first = 0
			return kept.packet, true
		}
	}
	return nil, false
}
