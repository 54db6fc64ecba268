package claim_test

import (
	"fmt"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func ExampleLedger() {
	ada := claim.Holder{Player: claim.PlayerID{Index: 0, Generation: 1}, Hand: xrinput.Right}
	bob := claim.Holder{Player: claim.PlayerID{Index: 1, Generation: 1}, Hand: xrinput.Left}
	cup, plate := physics.BodyID{Index: 0, Generation: 1}, physics.BodyID{Index: 1, Generation: 1}

	var ledger claim.Ledger
	fmt.Println(ledger.AddGrip(ada, cup, false))
	fmt.Println(ledger.AddGrip(ada, plate, false))
	fmt.Println(ledger.AddGrip(bob, cup, false))
	ledger.RemoveGrip(ada)
	fmt.Println(ledger.AddGrip(bob, cup, false))
	// Output:
	// <nil>
	// the hand already holds something
	// another player or a driver has the body
	// <nil>
}
