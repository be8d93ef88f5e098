package main

import (
	"bytes"
	"encoding/json"

	"github.com/bwmarrin/discordgo"
)

// discordgo's methods convert to a type without methods, and call back. Its components are unions.
var discordJobs = []job{
	{"discord/messages", func(api *cannedAPI) step {
		session := discordSession(api)
		return calling(api, compact("discord/messages"), func(int) ([]*discordgo.Message, error) {
			return session.ChannelMessages("1", 50, "", "", "")
		})
	}},
	{"discord/send", func(api *cannedAPI) step {
		session := discordSession(api)
		responses := compact("discord/bot-message")
		var messages []*discordgo.MessageSend
		for _, m := range decoded[discordgo.Message](responses) {
			messages = append(messages, &discordgo.MessageSend{Content: m.Content, Embeds: m.Embeds, Components: m.Components})
		}
		return calling(api, responses, func(i int) (*discordgo.Message, error) {
			return session.ChannelMessageSendComplex("1", messages[i])
		})
	}},
	{"discord/gateway-event", func(*cannedAPI) step {
		// These are the two steps that a Session takes with a frame from its WebSocket.
		return decoding(compact("discord/event"), func(frame []byte) (*discordgo.MessageCreate, error) {
			var event *discordgo.Event
			if err := json.NewDecoder(bytes.NewBuffer(frame)).Decode(&event); err != nil {
				return nil, err
			}
			return unmarshal[discordgo.MessageCreate](event.RawData)
		})
	}},
}

func discordSession(api *cannedAPI) *discordgo.Session {
	discordgo.EndpointChannels = apiURL + "/channels/"
	session := must(discordgo.New("Bot token"))
	session.Client = api.client()
	return session
}
