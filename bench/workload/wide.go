package workload

import (
	"math/rand/v2"
	"time"
)

// contact is a CRM's record. It has 120 fields, of which about a tenth are set.
type contact struct {
	Salutation, FirstName, MiddleName, LastName, Suffix, Nickname  string     `json:",omitempty"`
	Born, Anniversary                                              *time.Time `json:",omitempty"`
	Email, WorkEmail, Phone, MobilePhone, HomePhone, Fax           string     `json:",omitempty"`
	EmailVerified, PhoneVerified, DoNotCall, DoNotMail, Bounced    bool       `json:",omitempty"`
	MailingStreet, MailingCity, MailingState, MailingZip           string     `json:",omitempty"`
	MailingLatitude, MailingLongitude                              float64    `json:",omitempty"`
	BillingStreet, BillingCity, BillingState, BillingZip           string     `json:",omitempty"`
	AccountID, OwnerID, ManagerID, ReferrerID, TerritoryID         int64      `json:",omitempty"`
	Company, Department, Title, Industry, Website, Ticker          string     `json:",omitempty"`
	Employees, Offices, Founded, Seniority                         int        `json:",omitempty"`
	Revenue, Budget, CreditLimit, Balance, Discount                float64    `json:",omitempty"`
	Currency, TaxNumber, PaymentTerms, PriceList                   *string    `json:",omitempty"`
	TaxExempt, Reseller, Partner, Competitor, Delinquent           bool       `json:",omitempty"`
	Source, Medium, Campaign, Keyword, LandingPage, Referrer       string     `json:",omitempty"`
	Visits, PageViews, Downloads, Opens, Clicks, Replies           int        `json:",omitempty"`
	FirstSeen, LastSeen, LastCalled, LastMailed, NextStep          *time.Time `json:",omitempty"`
	Stage, Status, Rating, LostReason, Persona                     string     `json:",omitempty"`
	Score, Probability, Forecast, LifetimeValue                    float64    `json:",omitempty"`
	Tags, Lists, Interests, Products, Languages                    []string   `json:",omitempty"`
	Plan, Region, TimeZone, Locale                                 *string    `json:",omitempty"`
	Seats, Orders, Returns, OpenTickets, Satisfaction              int        `json:",omitempty"`
	Trial, AutoRenew, Churned, Newsletter, Consented               bool       `json:",omitempty"`
	TrialEnds, Renews, Cancelled, Converted                        *time.Time `json:",omitempty"`
	Assistant, AssistantPhone, Description, Notes, Photo, Pronouns string     `json:",omitempty"`
	CreatedBy, ModifiedBy, MergedInto, ImportID                    int64      `json:",omitempty"`
	Archived, Private, Locked                                      bool       `json:",omitempty"`
}

func newContact(r *rand.Rand) (c contact) {
	fillFields(r, &c, 10)
	return c
}
