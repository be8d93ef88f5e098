package csvcell

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Marks is a set of decimal marks.
type Marks uint8

// The decimal marks.
const (
	Point Marks = 1 << iota
	Comma
	Both = Point | Comma
)

// MarkOf returns the mark c, or none.
func MarkOf(c rune) Marks {
	switch c {
	case '.':
		return Point
	case ',':
		return Comma
	}
	return 0
}

// Byte returns the character of a single mark.
func (m Marks) Byte() byte {
	if m == Comma {
		return ','
	}
	return '.'
}

// A Number is the text of a number, taken apart.
type Number struct {
	// Fits holds the decimal marks under which it is well formed. Has holds the points and commas in it.
	Fits, Has Marks
	Currency  string
	Negative  bool

	signed bool
	body   string // the digits, with their marks and exponent
}

// Shows returns the decimal mark that n is proof of, if any.
func (n *Number) Shows() Marks {
	if n.Fits == Both {
		return 0
	}
	return n.Fits
}

// InDoubt reports whether n has two values, as 1.234 has.
func (n *Number) InDoubt() bool { return n.Fits == Both && n.Has != 0 }

// Fraction returns what follows the mark of a number that is in doubt.
func (n *Number) Fraction() string { return n.body[len(n.body)-3:] }

// IsSmallWhole reports whether n has one to three digits and no more, and is not 0.
func (n *Number) IsSmallWhole() bool { return len(n.body) <= 3 && n.Has == 0 && n.body != "0" }

// Thousands returns what parts the thousands of n under a decimal mark that it fits, or 0.
func (n *Number) Thousands(decimal Marks) rune {
	thousands, _ := readBody(n.body, decimal)
	return thousands
}

// IsCode reports whether n is spelled as no quantity is: 007, +4420794600 or the ordinal 3.
func (n *Number) IsCode() bool {
	bare := n.Currency == "" && !n.Negative
	return len(n.body) > 1 && n.body[0] == '0' && isDigit(n.body[1]) ||
		bare && n.signed && n.Has == 0 ||
		bare && !isDigit(n.body[len(n.body)-1])
}

// MayBeCode reports whether n is nothing but groups of digits, as an address or a telephone number is.
func (n *Number) MayBeCode() bool {
	return n.Currency == "" && !n.signed && n.Has&Comma == 0 && n.Fits&Comma != 0 && len(n.body) >= len("1 234 567") &&
		n.Thousands(Comma) != 0
}

// Append appends n as JSON spells it, under a decimal mark that it fits.
func (n *Number) Append(dst []byte, decimal Marks) []byte {
	if n.Negative {
		dst = append(dst, '-')
	}
	mantissa, exponent := cutExponent(n.body)
	whole, fraction, _ := strings.Cut(mantissa, string(rune(decimal.Byte())))
	whole = strings.TrimLeft(whole, "0")
	if whole == "" {
		whole = "0"
	}
	for i := range len(whole) {
		if isDigit(whole[i]) {
			dst = append(dst, whole[i])
		}
	}
	if fraction != "" {
		dst = append(append(dst, '.'), fraction...)
	}
	return append(dst, exponent...)
}

func cutExponent(s string) (mantissa, exponent string) {
	for i := range len(s) {
		if s[i]|0x20 == 'e' {
			return s[:i], s[i:]
		}
	}
	return s, ""
}

// ScanNumber takes s apart, if it is a number: digits with either decimal mark, thousands or an
// exponent, and around them a sign or an accountant's brackets, and a currency.
func ScanNumber(s string) (n Number, ok bool) {
	if s == "" || n.scanUsual(s) {
		return n, s != ""
	}
	if n.body = s; !isDigit(s[0]) || !isDigit(s[len(s)-1]) {
		if !n.cutAffixes() {
			return n, false
		}
	}
	for _, decimal := range [...]Marks{Point, Comma} {
		if _, fits := readBody(n.body, decimal); fits {
			n.Fits |= decimal
		}
		if strings.IndexByte(n.body, decimal.Byte()) >= 0 {
			n.Has |= decimal
		}
	}
	return n, n.Fits != 0
}

// scanUsual is a quick way through ScanNumber for digits with a minus and one decimal mark at most.
func (n *Number) scanUsual(s string) bool {
	body, negative := strings.CutPrefix(s, "-")
	whole := leadingDigits(body)
	fits, has := Both, Marks(0)
	if whole == 0 {
		return false
	}
	if whole < len(body) {
		fraction := body[whole+1:]
		if has = MarkOf(rune(body[whole])); has == 0 || !AllDigits(fraction) {
			return false
		}
		if len(fraction) != 3 || whole > 3 || body[0] == '0' {
			fits = has
		}
	}
	*n = Number{Fits: fits, Has: has, Negative: negative, signed: negative, body: body}
	return true
}

// readBody reports whether s is well formed under a decimal mark. Groups have three digits, or,
// as in India, two before the last. That keeps a decimal such as 1,5 from passing for 15.
func readBody(s string, decimal Marks) (thousands rune, ok bool) {
	digits := leadingDigits(s)
	mayGroup := digits > 0 && digits <= 3 && s[0] != '0'
	s = s[digits:]
	for group := 3; ; {
		mark, rest := cutThousands(s)
		if mark == 0 || mark == rune(decimal.Byte()) {
			if group != 3 {
				return 0, false
			}
			break
		}
		group = leadingDigits(rest)
		if !mayGroup || thousands != 0 && mark != thousands || group != 3 && (group != 2 || mark != ',') {
			return 0, false
		}
		thousands, s = mark, rest[group:]
	}
	if s != "" && s[0] == decimal.Byte() {
		places := leadingDigits(s[1:])
		s, digits = s[1+places:], digits+places
	}
	if s != "" && s[0]|0x20 == 'e' && thousands == 0 {
		exponent, _ := cutAny(s[1:], "+", "-")
		return 0, digits > 0 && AllDigits(exponent)
	}
	return thousands, digits > 0 && s == ""
}

// cutThousands takes off s what may part thousands, and returns the plain form of that, or 0.
func cutThousands(s string) (mark rune, rest string) {
	c, size := utf8.DecodeRuneInString(s)
	switch c {
	case '.', ',':
		return c, s[size:]
	case ' ', '\u00a0', '\u202f', '\u2009':
		return ' ', s[size:]
	case '\'', '’':
		return '\'', s[size:]
	}
	return 0, s
}

// cutAffixes leaves in the body only what lies between the signs and the currency.
func (n *Number) cutAffixes() bool {
	first := strings.IndexAny(n.body, "0123456789")
	if first < 0 { // a spreadsheet's format for accounts shows zero as a dash beside the currency
		before, after, found := strings.Cut(n.body, "-")
		n.body = "0"
		return found && n.readAffix(before+" ") && n.readAffix(" "+after) && n.Currency != "" && !n.signed
	}
	end := strings.LastIndexAny(n.body, "0123456789") + 1
	if first > 0 && MarkOf(rune(n.body[first-1])) != 0 { // .5
		first--
	}
	before, after := n.body[:first], n.body[end:]
	if after != "" && MarkOf(rune(after[0])) != 0 { // 12. and 12,- are whole, and the latter is not negative
		end++
		after, _ = cutAny(after[1:], "--", "-", "–")
	}
	n.body = n.body[first:end]
	if strings.Count(before, "(") == 1 && strings.Count(after, ")") == 1 {
		before, after = strings.Replace(before, "(", "-", 1), strings.Replace(after, ")", "", 1)
	}
	// A currency's name needs a space, since CAD12 is rather an article, and 18+ is not a number.
	if last, _ := utf8.DecodeLastRuneInString(before); unicode.IsLetter(last) || strings.Contains(after, "+") {
		return false
	}
	return n.readAffix(before) && n.readAffix(after)
}

func isPadding(c rune) bool { return unicode.IsSpace(c) || unicode.Is(unicode.Bidi_Control, c) }

func isSign(c rune) bool { return c == '+' || c == '-' || c == '−' || c == '–' }

// readAffix takes the sign and the currency from what stands on one side of the digits.
func (n *Number) readAffix(s string) bool {
	for {
		s = strings.TrimLeftFunc(s, isPadding)
		c, size := utf8.DecodeRuneInString(s)
		switch {
		case s == "":
			return true
		case isSign(c) && !n.signed:
			n.signed, n.Negative = true, c != '+'
		case n.Currency != "":
			return false
		default:
			if size = strings.IndexFunc(s, func(c rune) bool { return isPadding(c) || isSign(c) }); size < 0 {
				size = len(s)
			}
			if n.Currency = s[:size]; !isCurrency(n.Currency) {
				return false
			}
		}
		s = s[size:]
	}
}

// currencyNames are those that exports put beside an amount. Any other word may be a unit, or say CR or DR.
var currencyNames = strings.Fields(`AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF INR JPY MXN NOK NZD PLN RON RUB SEK SGD TRY USD ZAR
	Fr. Ft Kč kr kr. lei TL zł руб. 円 元`)

// isCurrency takes a symbol, with a country's letters before it as in US$, or a name.
func isCurrency(s string) bool {
	symbol := strings.TrimLeft(s, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	c, size := utf8.DecodeRuneInString(symbol)
	return size == len(symbol) && len(s)-size <= 2 && unicode.Is(unicode.Sc, c) || slices.Contains(currencyNames, s)
}
