package blend_test

import (
	"testing"

	"github.com/tendon-engine/tendon/internal/picture/blend"
	. "github.com/tendon-engine/tendon/internal/testkit"
)

type pixel = [4]byte

func drawn(mode blend.Mode, back, front pixel, opacity uint8) pixel {
	mode.Draw(back[:], front[:], opacity)
	return back
}

func TestOpaqueColoursFollowEachModesFormula(t *testing.T) {
	for mode, want := range map[blend.Mode]pixel{
		blend.Normal:     {51, 204, 102, 255},
		blend.Multiply:   {40, 80, 0, 255},
		blend.Screen:     {211, 224, 102, 255},
		blend.Overlay:    {167, 160, 0, 255},
		blend.Darken:     {51, 100, 0, 255},
		blend.Lighten:    {200, 204, 102, 255},
		blend.ColorDodge: {250, 255, 0, 255},
		blend.ColorBurn:  {0, 61, 0, 255},
		blend.HardLight:  {80, 193, 0, 255},
		blend.SoftLight:  {174, 136, 0, 255},
		blend.Difference: {149, 104, 102, 255},
		blend.Exclusion:  {171, 144, 102, 255},
		blend.Hue:        {0, 189, 63, 255},
		blend.Saturation: {180, 104, 27, 255},
		blend.Color:      {23, 176, 74, 255},
		blend.Luminosity: {227, 127, 27, 255},
		blend.Addition:   {251, 255, 102, 255},
		blend.Subtract:   {149, 0, 0, 255},
		blend.Divide:     {255, 125, 0, 255},
	} {
		if got := drawn(mode, pixel{200, 100, 0, 255}, pixel{51, 204, 102, 255}, 255); got != want {
			t.Errorf("mode %d: got %v, want %v", mode, got, want)
		}
	}
}

func TestNoModeActsWhereOneSideIsEmpty(t *testing.T) {
	for mode := range blend.Divide + 1 {
		Equal(t, drawn(mode, pixel{}, pixel{9, 8, 7, 128}, 128), pixel{9, 8, 7, 64})
		Equal(t, drawn(mode, pixel{9, 8, 7, 6}, pixel{1, 2, 3, 0}, 255), pixel{9, 8, 7, 6})
		Equal(t, drawn(mode, pixel{9, 8, 7, 6}, pixel{1, 2, 3, 255}, 0), pixel{9, 8, 7, 6})
	}
}

func TestSaturationLeavesGreyUntinted(t *testing.T) {
	got := drawn(blend.Saturation, pixel{90, 90, 90, 255}, pixel{255, 0, 0, 255}, 255)
	Equal(t, got[0] == got[1] && got[1] == got[2], true)
}
