package names_test

import (
	"slices"
	"testing"

	"github.com/tendon-engine/tendon/internal/names"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

func TestSnake(t *testing.T) {
	for goName, want := range map[string]string{"MaxSpeed": "max_speed", "MaxHP": "max_hp", "HUD": "hud", "HTTPServer": "http_server", "IDs": "ids", "FlipH": "flip_h", "Tier2Cost": "tier2_cost"} {
		Equal(t, names.Snake(goName), want)
	}
}

func TestFoldIgnoresCaseAndSeparatorsButKeepsNumbersApart(t *testing.T) {
	Equal(t, names.Fold("Max-Speed"), names.Fold("max_speed"))
	Equal(t, names.Fold("tile_1_11") == names.Fold("tile_11_1"), false)
}

func TestSuggestOffersOnlyNearNames(t *testing.T) {
	known := slices.Values([]string{"health", "wealth_tax", "speed"})
	Equal(t, names.Suggest("haelth", known), `; did you mean "health"?`)
	Equal(t, names.Suggest("armour", known), "")
}
