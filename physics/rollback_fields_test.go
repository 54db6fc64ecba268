package physics_test

import (
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/physics"
)

// notRestored lists the fields that a rollback need not bring back. Every other field that can be
// reached from a World must come back exactly, so a new one cannot be forgotten.
var notRestored = strings.Fields(`
	World.large World.effects World.activeJoints World.queries World.checkpoint World.walk World.continuous
	World.proxies World.drives World.fusions World.eventOrder World.team World.workers World.jobs
	contactSet.notes contactSet.solved contactSet.sorted islandSet.active islandSet.ofRow islandSet.search
	broadPhase.budget broadPhase.statics broadPhase.static part.item Dynamic.entries registry.pages body.walked
	Convex.Hull PlacedMesh.Mesh`)

// fieldHashes sums up a world's memory by the name of each field, such as "body.rest".
type fieldHashes map[string]uint64

func hashFields(w *physics.World) fieldHashes {
	hashes, seen := fieldHashes{}, map[[2]any]bool{}
	var visit func(name string, value reflect.Value)
	visit = func(name string, value reflect.Value) {
		mix := func(bits uint64) { hashes[name] = (hashes[name]^bits)*0x9e3779b97f4a7c15 + 1 }
		switch kind := value.Kind(); {
		case kind == reflect.Struct:
			owner, _, _ := strings.Cut(value.Type().Name(), "[")
			for i := range value.NumField() {
				name := owner + "." + value.Type().Field(i).Name
				// Of the solver, only the manifolds last from step to step.
				if !slices.Contains(notRestored, name) && (owner != "Solver" || name == "Solver.Manifolds") {
					visit(name, value.Field(i))
				}
			}
		case kind == reflect.Slice || kind == reflect.Array:
			mix(uint64(value.Len()))
			for i := range value.Len() {
				visit(name, value.Index(i))
			}
		case kind == reflect.Pointer:
			mix(uint64(value.Pointer()))
			// A contact that has ended may point to a body that is gone, and nothing reads that.
			if key := [2]any{value.Pointer(), value.Type()}; !value.IsNil() && !seen[key] && !strings.HasPrefix(name, "contact.") {
				seen[key] = true
				visit(name, value.Elem())
			}
		case value.CanFloat():
			mix(math.Float64bits(value.Float()))
		case value.CanInt():
			mix(uint64(value.Int()))
		case value.CanUint():
			mix(value.Uint())
		case kind == reflect.Bool && value.Bool():
			mix(1)
		default:
			mix(0)
		}
	}
	visit("World", reflect.ValueOf(w))
	return hashes
}

func (want fieldHashes) expect(t *testing.T, when string, w *physics.World) {
	t.Helper()
	got := hashFields(w)
	if !maps.Equal(got, want) {
		maps.DeleteFunc(got, func(name string, hash uint64) bool { return want[name] == hash })
		t.Fatalf("%s: these fields are not as they were saved: %v. Copy them in rollback.go, or list them in notRestored if they are scratch",
			when, slices.Sorted(maps.Keys(got)))
	}
}
