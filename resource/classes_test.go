package resource_test

import (
	"errors"
	"net/netip"
	"strings"
	"time"

	"github.com/tendon-engine/tendon/cells"
	"github.com/tendon-engine/tendon/resource"
)

type Stats struct {
	resource.Base
	Health   int `prop:"min=0,max=999,was=hp"`
	MaxSpeed float64
	Name     string
	Tags     []string
	Weapon   *Weapon
	Spare    *Weapon
	Loot     []Drop
	Rival    *Stats
	Notes    *Notes
	Scratch  []byte `prop:"-"`

	namings int
}

func (s *Stats) SetName(name string) error {
	if name == "nobody" {
		return errors.New("that name is taken")
	}
	s.Name, s.namings = name, s.namings+1
	return nil
}

type Boss struct {
	Stats
	Rage float64
}

type Weapon struct {
	resource.Base
	Damage int
	Next   *Weapon
}

type Drop struct {
	Item  string
	Count int `prop:"min=1"`
}

// Notes comes from a .txt file, whose first line may be "+other.txt".
type Notes struct {
	resource.Base
	text string
}

func readNotes(source *resource.Source) (*Notes, error) {
	text := string(source.Data)
	if text == "panic" {
		panic("out of range")
	}
	if other, ok := strings.CutPrefix(text, "+"); ok {
		data, err := source.Open(other)
		return &Notes{text: string(data)}, err
	}
	return &Notes{text: text}, nil
}

type Element int

func (Element) EnumOptions() []string { return []string{"fire", "ice,was=frost", "poison_gas"} }

type Mood string

func (Mood) EnumOptions() []string { return []string{"calm", "angry"} }

type Effect interface{ effect() }

type Heal struct{ Amount int }

type Burn struct {
	Element Element
	Then    Effect
}

func (*Heal) effect()   {}
func (Burn) effect()    {}
func (*Weapon) effect() {}

// Everything has a property of every supported type, most with a default that is not zero.
type Everything struct {
	resource.Base
	Flag     bool
	Small    int8
	Whole    int64
	Byte     uint8
	Huge     uint64
	Single   float32
	Double   float64
	Text     string
	Element  Element
	Mood     Mood
	Wait     time.Duration
	Point    cells.Vec2
	Color    cells.Color
	Area     cells.Rect
	Data     []byte
	Numbers  []int
	Grid     [2][2]float32
	Scores   map[string]int
	Names    map[int]string
	Resist   map[Element]float64
	Drop     Drop
	Maybe    *Drop
	Optional *int
	Drops    []Drop
	Effects  []Effect
	Address  netip.Addr
	Angle    cells.Cell[float64]
	Peer     *Everything
	Peers    []*Everything
	ByName   map[string]*Everything
	Path     string
	Class    string
}

func init() {
	resource.Define("Stats", func() *Stats { return &Stats{Health: 3} }, resource.Was("Creature"), resource.Retired("mana"))
	resource.Define("Boss", func() *Boss { return &Boss{Rage: 1} })
	resource.Define("Weapon", func() *Weapon { return &Weapon{Damage: 1} })
	resource.Define("Drop", func() Drop { return Drop{Count: 1} })
	resource.Define("Heal", func() *Heal { return &Heal{Amount: 5} })
	resource.Define("Burn", func() Burn { return Burn{} })
	resource.Define("Everything", func() *Everything {
		return &Everything{
			Flag: true, Whole: 7, Text: "default", Mood: "calm", Data: []byte{1}, Numbers: []int{1}, Scores: map[string]int{"a": 1},
			Drop: Drop{"bone", 2}, Maybe: &Drop{Count: 4}, Angle: cells.Of(1.5),
		}
	})
	resource.DefineReader(readNotes, ".txt", ".note", ".memo")
}
