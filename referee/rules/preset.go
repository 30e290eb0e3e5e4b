package rules

// The alphabets that columns are usually lettered from.
const (
	Latin     = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	Russian   = "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ"
	RussianYo = "АБВГДЕЁЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЯ"
)

// Classic returns the game as it is played on squared paper.
func Classic() *Ruleset {
	return &Ruleset{Name: "classic", Width: 10, Height: 10, Columns: Latin, Ships: staircase(4)}
}

// Presets returns every built-in ruleset, classic first.
func Presets() []*Ruleset {
	miltonBradley := func(r *Ruleset) {
		r.Ships = []ShipClass{straight(5, 1), straight(4, 1), straight(3, 2), straight(2, 1)}
		r.Contact, r.Turn = ContactAny, Alternate
	}
	return []*Ruleset{
		Classic(),
		variant("corners", func(r *Ruleset) { r.Contact = ContactCorners }),
		variant("bent", func(r *Ruleset) {
			r.Ships[0].Shapes = []Shape{Straight, Bent, Square, Zigzag}
			r.Ships[1].Shapes = []Shape{Straight, Bent}
		}),
		variant("masts", func(r *Ruleset) {
			r.Ships[0].Shapes = []Shape{Straight, Bent, Tee}
			r.Turn, r.Columns = UntilMissOrSunk, Russian
		}),
		variant("mines", func(r *Ruleset) { r.Mines = 1 }),
		variant("minefield", func(r *Ruleset) { r.Mines, r.Minesweepers, r.MineContact = 3, 1, ContactAny }),
		variant("submarine", func(r *Ruleset) { r.Submarines = 1 }),
		variant("milton-bradley", miltonBradley),
		variant("salvo", func(r *Ruleset) {
			miltonBradley(r)
			r.Turn = Salvo
		}),
		variant("carrier", func(r *Ruleset) { r.Width, r.Height, r.Ships = 15, 15, staircase(5) }),
		variant("grand", func(r *Ruleset) {
			r.Width, r.Height, r.Ships = 16, 16, staircase(5)
			r.Mines, r.Minesweepers = 3, 1
		}),
		variant("armada", func(r *Ruleset) {
			r.Width, r.Height, r.Ships = 18, 18, staircase(6)
			r.Mines, r.Minesweepers, r.Submarines = 3, 1, 1
		}),
	}
}

// Preset returns the built-in ruleset of that name.
func Preset(name string) (*Ruleset, bool) {
	for _, preset := range Presets() {
		if preset.Name == name {
			return preset, true
		}
	}
	return nil, false
}

func variant(name string, change func(*Ruleset)) *Ruleset {
	r := Classic()
	r.Name = name
	change(r)
	return r
}

// staircase is the traditional fleet: one largest ship, two a cell shorter, and so on.
func staircase(largest int) []ShipClass {
	classes := make([]ShipClass, largest)
	for i := range classes {
		classes[i] = straight(largest-i, i+1)
	}
	return classes
}

func straight(size, count int) ShipClass { return ShipClass{size, count, []Shape{Straight}} }
