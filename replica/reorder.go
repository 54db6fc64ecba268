package replica

// reorderBuffer keeps a client's latest packets that arrived before earlier ones. The client does repeat its items. But a
// fast tracker's fill many packets, and those would hardly ever arrive all together and in order.
type reorderBuffer struct {
	slots []earlyPacket
	next  int // the slot to overwrite once all are in use
}

type earlyPacket struct {
	first  uint32 // the number of its first item, or 0 if the slot is free
	packet []byte
}

func (o *reorderBuffer) keep(first uint32, packet []byte) {
	const most = 64
	at := 0
	for at < len(o.slots) && o.slots[at].first != 0 {
		at++
	}
	if at == most {
		at = o.next
		o.next = (o.next + 1) % most
	}
	kept := growTo(&o.slots, at)
	kept.first = first
	kept.packet = append(kept.packet[:0], packet...)
}

// take returns a packet that follows on from the items received so far. It is valid until the next call of keep.
func (o *reorderBuffer) take(received uint32) (packet []byte, found bool) {
	for i := range o.slots {
		if kept := &o.slots[i]; kept.first != 0 && kept.first <= received {
			kept.first = 0
			return kept.packet, true
		}
	}
	return nil, false
}
